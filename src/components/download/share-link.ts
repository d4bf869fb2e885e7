import { sitePath } from '../../site-path.ts';
import type { Project } from '../../workspace/playground/project.ts';
import { fragmentOf } from '../../workspace/playground/share.ts';
import { copyText } from '../controls/clipboard.ts';
import { notice } from '../controls/notice.ts';

/** Copies a link that opens the project in the playground. Returns a notice that shows the link. */
export async function shareLink(project: Project, button: HTMLElement): Promise<HTMLElement> {
  const link = location.origin + sitePath('/playground/') + (await fragmentOf(project));
  const said = copyText(link, button) ? 'The link is copied.' : 'Copy this link.';
  const element = notice(
    '',
    `${said} Anyone who has it can read the code. It leaves out environment values and .env files, but not a key that is written in the code.`,
  );
  const field = Object.assign(document.createElement('input'), {
    className: 'lab-input',
    ariaLabel: 'Link',
    readOnly: true,
    value: link,
    onfocus: () => field.select(),
  });
  element.append(field);
  element.role = 'status';
  element.dataset.shared = '';
  return element;
}
