// The program reports these cases only in its messages, so the page has to match their wording.
// tests/web has a test that fails if one is reworded.

export const COMPRESSED_FILE = /to unpack this file/;
export const NOT_A_HISTORY = /: this is not a hand history/;
export const NO_HAND_COLUMNS = /choose the columns with/;
/** The run had bad rows or hands, but went on to the end. */
export const FINISHED_DESPITE_ERRORS = /^handrank: \d+ .* (was|were) (marked|skipped|left out)/m;
