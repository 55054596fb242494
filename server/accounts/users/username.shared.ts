export const MIN_USERNAME_LENGTH = 2;
export const MAX_USERNAME_LENGTH = 64;
// Some letters and marks are invisible, and would let one name pass for another.
export const USERNAME_PATTERN =
  /^(?!.*\p{Default_Ignorable_Code_Point})[\p{L}\p{N}][\p{L}\p{M}\p{N}._@-]*$/u;
export const USERNAME_ADVICE = 'Use letters, digits and . _ - @, with no spaces.';
