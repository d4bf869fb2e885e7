export type Answer<Value> = { value: Value } | { error: string };

/** Makes this Web Worker answer each message with what `work` gives for it. */
export function answer<Request, Value>(work: (request: Request) => Value): void {
  onmessage = ({ data }: MessageEvent<Request>) => {
    try {
      postMessage({ value: work(data) } satisfies Answer<Value>);
    } catch (error) {
      postMessage({ error: (error as Error).message } satisfies Answer<Value>);
    }
  };
}
