/** What fruit.txt holds at the start. */
export const FRUITS = 'pear\napple\nmango\nbanana\n';
