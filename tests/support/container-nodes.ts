// `npm run test:release` runs this file to install the versions of Node that WebContainer has shipped.
import { findNode, installNode } from '../../src/setup/provide-node.mjs';

export const CONTAINER_NODES = [20, 22];

if (import.meta.main && process.platform === 'linux') {
  for (const major of CONTAINER_NODES) {
    if (findNode(major) ?? installNode(major)) continue;
    console.error(`Could not install Node ${major}, which the WebContainer tests need.`);
    if (process.env.CI) process.exitCode = 1;
  }
}
