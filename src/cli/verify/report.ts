// Prints what verify found, as lines or as JSON. docs/cli.md fixes the JSON's members.
import { reasonOf } from '../../errors.js';
import { labelOf } from '../files/read.js';
import { Status } from '../status.js';
import { shownArgument, withoutStrayKeys } from '../stray-keys.js';
import { complain, print, printJson } from '../terminal/output.js';
import type { PublicKey } from './public-keys.js';

export interface Finding {
  readonly file: string;
  readonly status: 'good' | 'invalid' | 'changed' | 'missing' | 'not listed' | 'error';
  readonly reason?: string | undefined;
  /** The key that verified the file's own signature. */
  readonly key?: PublicKey | undefined;
}

export interface ManifestFinding extends Finding {
  /** Every key that verified, even if they are too few. */
  readonly keys?: readonly PublicKey[];
  readonly signed?: string;
  readonly comment?: string | undefined;
}

export function errorFinding(file: string, error: unknown): Finding {
  return { file: shownArgument(file), status: 'error', reason: reasonOf(error) };
}

function statusOf({ status }: Finding): Status {
  if (status === 'good') return Status.done;
  return status === 'error' ? Status.trouble : Status.invalid;
}

function jsonOfKey({ source, scheme, fingerprint, isCertificate }: PublicKey): object {
  return { source, scheme: scheme.name, fingerprint, certificate: isCertificate };
}

function jsonOf({ file, status, reason, key }: Finding): object {
  return {
    file,
    status,
    reason: (status === 'error' ? reason && withoutStrayKeys(reason) : reason) ?? null,
    key: key ? jsonOfKey(key) : null,
  };
}

export class Report {
  readonly #flags: ReadonlySet<string>;
  readonly #namesKey: boolean;
  readonly #files: Finding[] = [];
  #manifest: ManifestFinding | undefined;

  constructor(flags: ReadonlySet<string>, keys: readonly PublicKey[]) {
    this.#flags = flags;
    this.#namesKey = keys.length > 1;
  }

  get #isFull(): boolean {
    return !this.#flags.has('json') && !this.#flags.has('quiet');
  }

  async #show({ file, status, reason, key }: Finding): Promise<void> {
    if (status === 'error') return complain(reason);
    if (status === 'good') {
      const by = key && this.#namesKey ? ` (key ${key.source}, ${key.fingerprint})` : '';
      if (this.#isFull) await print(`${labelOf(file)}: OK${by}`);
    } else if (!this.#flags.has('json')) {
      const verdict = status === 'invalid' ? 'invalid signature' : status;
      await print(`${labelOf(file)}: FAILED: ${verdict}${reason ? ` (${reason})` : ''}`);
    }
  }

  add(finding: Finding): Promise<void> {
    this.#files.push(finding);
    return this.#show(finding);
  }

  async addManifest(finding: ManifestFinding): Promise<void> {
    this.#manifest = finding;
    const { file, status, keys = [], signed, comment } = finding;
    if (status !== 'good') return this.#show(finding);
    if (!this.#isFull) return;
    await print(
      `Manifest: ${file}`,
      ...keys.map((key) => `Key:      ${key.source}, ${key.fingerprint}`),
      `Signed:   ${signed}`,
      ...(comment === undefined ? [] : [`Comment:  ${comment}`]),
    );
  }

  /** A failure could scroll away among a manifest's many files, so their counts come last. */
  #summary(): string {
    const counts = new Map<string, number>();
    for (const { status } of this.#files) counts.set(status, (counts.get(status) ?? 0) + 1);
    const parts = [...counts].map(
      ([status, count]) => `${count} ${status === 'error' ? 'not read' : status}`,
    );
    return `Files:    ${parts.join(', ')}`;
  }

  async end(): Promise<Status> {
    const manifest = this.#manifest;
    const statuses = new Set([...this.#files, ...(manifest ? [manifest] : [])].map(statusOf));
    const worst = Math.max(...statuses) as Status;
    if (this.#flags.has('json')) {
      await printJson({
        ok: worst === Status.done,
        manifest: manifest
          ? {
              ...jsonOf(manifest),
              keys: (manifest.keys ?? []).map(jsonOfKey),
              signed: manifest.signed ?? null,
              comment: manifest.comment ?? null,
            }
          : null,
        files: this.#files.map(jsonOf),
      });
    } else if (manifest?.status === 'good' && this.#isFull) {
      await print(this.#summary());
    }
    return worst;
  }
}
