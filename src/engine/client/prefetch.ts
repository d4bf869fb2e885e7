/** A scenario asks for its SDK client only once the server is up. Begun earlier, the two downloads overlap. */
export function prefetchClient(kind?: string): void {
  // The run tries again, and reports what fails.
  (kind === 'modern' ? import('./modern.ts') : import('./legacy.ts')).catch(() => {});
}
