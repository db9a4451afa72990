export * from '../../native/geometry.ts';
