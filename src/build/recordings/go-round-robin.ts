import { GO_SERVERS } from '../../cases/go-round-robin.ts';
import type { SavedRecipe } from './saved/store.ts';

export const GO_ROUND_ROBIN_RECIPES: SavedRecipe[] = Object.entries(GO_SERVERS).map(([server, entry]) => ({
  module: 'src/cases/go-round-robin.ts',
  name: 'goRoundRobin',
  args: [server],
  uses: [entry],
  savedAs: `go-round-robin.${server}`,
}));
