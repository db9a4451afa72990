import type { AppListing } from '../core/script/listing.ts';

export interface RecipesStatus {
  /** In the order in which they are tried. */
  apps: AppListing[];
  /** False when the priority list forbids every script. */
  on: boolean;
  /** What is wrong with the user's files. */
  problems: string[];
  folder: string;
}
