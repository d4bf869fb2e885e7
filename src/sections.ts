export interface Section {
  label: string;
  /** A folder of src/content/docs. */
  directory?: string;
  /** Page ids, in order, that are listed here and not with their own folder. Their URLs do not change. */
  pages?: string[];
}

/** In the order of the sidebar and of llms.txt. */
export const SECTIONS: Section[] = [
  { label: 'Start', directory: 'start' },
  { label: 'Course', directory: 'course' },
  { label: 'Transports', directory: 'transports' },
  { label: 'Migrate', directory: 'migrate' },
  { label: 'Scaling', directory: 'scaling' },
  {
    label: 'Tools',
    directory: 'check',
    pages: [
      'playground',
      'scaling/lab',
      'reference/command-line',
      'reference/rehearse',
      'reference/migrate',
      'reference/playground',
    ],
  },
  { label: 'Troubleshoot', directory: 'troubleshoot' },
  { label: 'Reference', directory: 'reference' },
  {
    label: 'For team leads',
    pages: [
      'project/hosting',
      'course/facilitating',
      'project/customising',
      'project/extending',
      'project/components',
      'project/webcontainer',
      'project/stored-data',
    ],
  },
  { label: 'For contributors', directory: 'project' },
];

export function sectionOf(id: string): Section | undefined {
  return (
    SECTIONS.find(({ pages }) => pages?.includes(id)) ??
    SECTIONS.find(({ directory }) => directory === id.split('/')[0])
  );
}
