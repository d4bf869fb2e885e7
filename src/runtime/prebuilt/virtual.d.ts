declare module 'virtual:vendor-manifest' {
  const manifest: import('./manifest.ts').Manifest;
  export default manifest;
}

declare module 'virtual:project-manifest' {
  const manifest: import('../project/manifest.ts').ProjectManifest;
  export default manifest;
}
