// Changing bytes at random seldom gets past a parser. So most changes here put one word, or one
// bracketed group, of the input in the place of another.
#include <ctype.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed);

typedef struct {
  size_t start, end;
} Piece;

typedef enum { WORD, NUMBER, GROUP, PIECE_KINDS } PieceKind;

static const char *const EDGES[] = {"0",
                                    "1",
                                    "-1",
                                    "64",
                                    "65536",
                                    "1073741823",
                                    "1073741824",
                                    "2147483648",
                                    "4294967296",
                                    "9223372036854775807",
                                    "-9223372036854775808",
                                    "18446744073709551616"};

static size_t roll(uint64_t *state, size_t sides) {
  *state = *state * 6364136223846793005U + 1442695040888963407U;
  return (size_t)(*state >> 33) % sides;
}

static bool is_in_word(uint8_t byte) { return isalnum(byte) || byte == '_'; }

static int nesting(uint8_t byte) {
  return (byte == '(' || byte == '[' || byte == '{') - (byte == ')' || byte == ']' || byte == '}');
}

static bool starts_piece(const uint8_t *data, size_t at, PieceKind kind) {
  if (kind == GROUP) return nesting(data[at]) > 0;
  if (at > 0 && is_in_word(data[at - 1])) return false;
  return kind == NUMBER ? isdigit(data[at]) : isalpha(data[at]);
}

// The first from `start` on, which is empty if there is none.
static Piece find_piece(const uint8_t *data, size_t size, size_t start, PieceKind kind) {
  while (start < size && !starts_piece(data, start, kind)) start++;
  size_t end = start;
  for (int open = 0; end < size; end++) {
    if (kind == GROUP ? end > start && open == 0 : !is_in_word(data[end])) break;
    open += nesting(data[end]);
  }
  return (Piece){start, end};
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed) {
  uint64_t state = seed;
  if (size == 0 || roll(&state, 3) == 0) return LLVMFuzzerMutate(data, size, most);
  PieceKind kind = (PieceKind)roll(&state, PIECE_KINDS);
  Piece old = find_piece(data, size, roll(&state, size), kind);
  Piece other = find_piece(data, size, roll(&state, size), kind);
  const char *edge = EDGES[roll(&state, sizeof EDGES / sizeof *EDGES)];
  bool takes_edge = kind == NUMBER && roll(&state, 2);
  size_t length = takes_edge ? strlen(edge) : other.end - other.start;
  size_t new_size = size - (old.end - old.start) + length;
  uint8_t *copy = length > 0 && new_size <= most ? malloc(length) : NULL;
  if (!copy) return LLVMFuzzerMutate(data, size, most);
  memcpy(copy, takes_edge ? (const uint8_t *)edge : data + other.start, length);
  memmove(data + old.start + length, data + old.end, size - old.end);
  memcpy(data + old.start, copy, length);
  free(copy);
  return new_size;
}
