import type { Runtime, StartOptions } from '../../engine/runtime.ts';
import { prepareLaunch } from '../prebuilt/launch.ts';
import { boot, status, type Booted } from './boot.ts';
import { STAGES } from './status.ts';

/** Stopping a run ends its wait, but not the boot, which other widgets share. */
export async function booted({ onStage, signal }: StartOptions): Promise<Booted> {
  signal?.throwIfAborted();
  let reported: string | undefined;
  const unwatch = status.watch((now) => {
    if (now.state !== 'booting' || now.stage === reported) return;
    reported = now.stage;
    onStage?.(STAGES[now.stage]);
  });
  let abort = (): void => {};
  const stopped = new Promise<never>((_resolve, reject) => (abort = () => reject(signal?.reason as Error)));
  signal?.addEventListener('abort', abort);
  try {
    return await Promise.race([boot(), stopped]);
  } finally {
    unwatch();
    signal?.removeEventListener('abort', abort);
  }
}

/** Runs each program as a real process in the page's WebContainer, from prebuilt files. */
export const webContainerRuntime: Runtime = {
  name: 'webcontainer',
  async start(program, options = {}) {
    // The download overlaps the boot, which is the longer wait and so the one to name.
    const onStage = (stage: string): unknown =>
      status.current.state === 'booting' || options.onStage?.(stage);
    const [{ gateway }, launch] = await Promise.all([
      booted(options),
      prepareLaunch(program, { ...options, onStage }),
    ]);
    return gateway.start(launch, program, options);
  },
};
