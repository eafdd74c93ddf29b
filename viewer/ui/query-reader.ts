import { html, nothing, type TemplateResult } from 'lit';
import { listChoices, quote } from '../../engine/base/index.ts';
import './message.ts';

/** Other sites add these to the links that they pass on. */
const TRACKING = /^utm_|clid$/;

/** Reads a page's query, which a person may have typed. What it cannot use is left out, and `notice` says so. */
export class QueryReader {
  private readonly query: URLSearchParams;
  private readonly faults: string[] = [];

  /** `names` are all the parameters that the page takes, and `repeated` those that it takes more than once. */
  constructor(query: URLSearchParams, names: readonly string[], repeated: readonly string[] = []) {
    this.query = query;
    for (const name of new Set(query.keys())) {
      if (TRACKING.test(name)) continue;
      if (!names.includes(name))
        this.ignore(`${quote(name)} means nothing here. This page takes ${listChoices(names)}.`);
      else if (query.getAll(name).length > 1 && !repeated.includes(name))
        this.ignore(`The link gives ${name} more than once. The first counts.`);
    }
  }

  /** The parameter's value, if it is one of the choices. */
  choice<Choice extends string>(name: string, choices: readonly Choice[]): Choice | undefined {
    const value = this.query.get(name);
    const chosen = choices.find((choice) => choice === value);
    if (value && chosen === undefined)
      this.ignore(`There is no ${name} ${quote(value)} here, only ${listChoices(choices)}.`);
    return chosen;
  }

  ignore(reason: string): void {
    this.faults.push(reason);
  }

  notice(): TemplateResult | typeof nothing {
    if (this.faults.length === 0) return nothing;
    return html`<rt-message kind="warning" heading="Part of this link was ignored">${this.faults.join(' ')}</rt-message>`;
  }
}
