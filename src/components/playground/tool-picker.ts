// The tool to call, and its arguments.
import type { Tool } from '@modelcontextprotocol/sdk/types.js';
import { exampleArguments, readCall } from '../../playground/inputs.ts';
import type { ToolCall } from '../../rehearsal/plan.ts';
import { onAction } from '../controls/actions.ts';

export class ToolPicker {
  readonly #select: HTMLSelectElement;
  readonly #json: HTMLTextAreaElement;
  readonly #about: HTMLElement;
  #tools: Tool[] = [];

  constructor(element: HTMLElement, onRun: () => void) {
    this.#select = element.querySelector('[name="tool"]')!;
    this.#json = element.querySelector('[name="arguments"]')!;
    this.#about = element.querySelector('.playground-about')!;
    // The editor's keys.
    this.#json.onkeydown = ({ key, ctrlKey, metaKey }) =>
      void (key === 'Enter' && (ctrlKey || metaKey) && onRun());
    onAction(element, 'tool', () => this.#fill());
  }

  /** The name of the tool, and its arguments as they were typed. */
  get typed(): [tool: string, json: string] {
    return [this.#select.value, this.#json.value];
  }

  /** For a server whose tools are not known yet. */
  preset([name, json] = ['', '']): void {
    this.#tools = [];
    this.#list(name ? [name] : [], name);
    this.#json.value = json;
  }

  /** Keeps the chosen tool, if the server has it. None is chosen for the reader: it may have effects. */
  offer(tools: Tool[]): void {
    this.#tools = tools;
    this.#list(
      tools.map(({ name }) => name),
      this.#select.value,
    );
  }

  choose(name: string): void {
    this.#select.value = name;
    this.#fill();
    this.#json.focus();
  }

  /** Undefined when tools are only to be listed. */
  call(): ToolCall | undefined {
    this.#json.ariaInvalid = 'true';
    const call = readCall(...this.typed);
    this.#json.ariaInvalid = null;
    return call;
  }

  #list(names: string[], chosen: string): void {
    this.#select.replaceChildren(this.#select.options[0]!, ...names.map((name) => new Option(name, name)));
    this.#select.value = names.includes(chosen) ? chosen : '';
    this.#describe();
  }

  #describe(): Tool | undefined {
    const tool = this.#tools.find(({ name }) => name === this.#select.value);
    const names = Object.keys(tool?.inputSchema.properties ?? {});
    const takes = names.map((name) =>
      tool!.inputSchema.required?.includes(name) ? name : `${name} (optional)`,
    );
    this.#about.textContent = [takes.length > 0 && `Takes ${takes.join(', ')}.`, tool?.description]
      .filter(Boolean)
      .join(' ');
    this.#json.parentElement!.hidden = !this.#select.value;
    return tool;
  }

  #fill(): void {
    const tool = this.#describe();
    if (tool) this.#json.value = exampleArguments(tool);
  }
}
