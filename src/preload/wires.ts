/** Kept apart from `channels.ts`, so that the preload script carries no schemas. */
export const REQUEST_CHANNEL = 'farthing:request';
export const PUSH_CHANNEL = 'farthing:push';
