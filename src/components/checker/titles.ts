import { RULES } from '../../checker/rules.ts';
import { FAULTS } from '../../lookup/catalogue.ts';

const findable = FAULTS.filter(({ slug }) => Object.values(RULES).some(({ fault }) => fault === slug));

/** The title of each page that a report may link, by its slug. For the build: the catalogue is large. */
export const titles = Object.fromEntries(findable.map((fault) => [fault.slug, fault.title]));
