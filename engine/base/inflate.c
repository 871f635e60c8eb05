// A decoder for raw DEFLATE (RFC 1951).
#include "base/inflate.h"

#include <string.h>

enum { LONGEST_CODE = 15, LITERAL_CODES = 288, DISTANCE_CODES = 32, END_OF_BLOCK = 256 };

typedef struct {
  const char *encoded;
  uint32_t sextets, sextet_bits; // read, and not yet a whole byte
  uint32_t byte, byte_bits;
  Text *out;
  size_t first, limit;
  InflateOutcome outcome;
} Inflater;

// A canonical Huffman code.
typedef struct {
  uint16_t counts[LONGEST_CODE + 1]; // by length
  uint16_t symbols[LITERAL_CODES];   // by length, and then in order
} Code;

static uint32_t fail(Inflater *in, InflateOutcome outcome) {
  if (in->outcome == INFLATE_WHOLE) in->outcome = outcome;
  return 0;
}

static uint32_t next_byte(Inflater *in) {
  static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
  for (; in->sextet_bits < 8; in->sextet_bits += 6) {
    const char *digit = *in->encoded ? strchr(DIGITS, *in->encoded) : NULL;
    if (!digit) return fail(in, INFLATE_DAMAGED);
    in->encoded++;
    in->sextets = (in->sextets & 0xFF) << 6 | (uint32_t)(digit - DIGITS);
  }
  in->sextet_bits -= 8;
  return in->sextets >> in->sextet_bits & 0xFF;
}

static uint32_t read_bits(Inflater *in, uint32_t count) {
  uint32_t bits = 0;
  for (uint32_t i = 0; i < count; i++, in->byte >>= 1, in->byte_bits--) {
    if (in->byte_bits == 0) {
      in->byte = next_byte(in);
      in->byte_bits = 8;
    }
    bits |= (in->byte & 1) << i;
  }
  return bits;
}

static Code make_code(const uint8_t *lengths, uint32_t count) {
  Code code = {0};
  uint32_t placed = 0;
  for (uint32_t length = 1; length <= LONGEST_CODE; length++) {
    for (uint32_t symbol = 0; symbol < count; symbol++) {
      if (lengths[symbol] != length) continue;
      code.counts[length]++;
      code.symbols[placed++] = (uint16_t)symbol;
    }
  }
  return code;
}

static uint32_t read_symbol(Inflater *in, const Code *code) {
  uint32_t rank = 0; // among the codes of the length at hand
  for (uint32_t length = 1, shorter = 0; length <= LONGEST_CODE;
       shorter += code->counts[length++]) {
    rank = rank << 1 | read_bits(in, 1);
    if (rank < code->counts[length]) return code->symbols[shorter + rank];
    rank -= code->counts[length];
  }
  return fail(in, INFLATE_DAMAGED);
}

static void put(Inflater *in, uint32_t byte) {
  if (in->out->bytes.count - in->first == in->limit) fail(in, INFLATE_TOO_LARGE);
  if (in->outcome == INFLATE_WHOLE) text_char(in->out, (char)byte);
}

// Lengths and distances: after the first `2 * run` symbols, each `run` of them has one more bit.
static uint32_t read_scaled(Inflater *in, uint32_t symbol, uint32_t run) {
  if (symbol < 2 * run) return symbol;
  uint32_t extra = symbol / run - 1;
  return ((run + symbol % run) << extra) + read_bits(in, extra);
}

static void read_coded(Inflater *in, const uint8_t *lengths, uint32_t literals,
                       uint32_t distances) {
  enum { LONGEST_MATCH = 258, LAST_LENGTH_SYMBOL = 285 };
  Code literal_code = make_code(lengths, literals);
  Code distance_code = make_code(lengths + literals, distances);
  while (in->outcome == INFLATE_WHOLE) {
    uint32_t symbol = read_symbol(in, &literal_code);
    if (symbol == END_OF_BLOCK) return;
    if (symbol < END_OF_BLOCK) {
      put(in, symbol);
      continue;
    }
    uint32_t length = symbol == LAST_LENGTH_SYMBOL
                          ? LONGEST_MATCH
                          : 3 + read_scaled(in, symbol - END_OF_BLOCK - 1, 4);
    uint32_t distance = 1 + read_scaled(in, read_symbol(in, &distance_code), 2);
    if (symbol > LAST_LENGTH_SYMBOL || distance > in->out->bytes.count - in->first)
      fail(in, INFLATE_DAMAGED);
    while (length-- > 0 && in->outcome == INFLATE_WHOLE)
      put(in, (uint8_t)in->out->bytes.items[in->out->bytes.count - distance]);
  }
}

static void read_stored(Inflater *in) {
  in->byte_bits = 0;
  uint32_t length = read_bits(in, 16);
  if ((length ^ read_bits(in, 16)) != UINT16_MAX) fail(in, INFLATE_DAMAGED);
  while (length-- > 0 && in->outcome == INFLATE_WHOLE) put(in, next_byte(in));
}

static void read_fixed(Inflater *in) {
  uint8_t lengths[LITERAL_CODES + DISTANCE_CODES];
  memset(lengths, 8, LITERAL_CODES);
  memset(lengths + 144, 9, 112);
  memset(lengths + END_OF_BLOCK, 7, 24);
  memset(lengths + LITERAL_CODES, 5, DISTANCE_CODES);
  read_coded(in, lengths, LITERAL_CODES, DISTANCE_CODES);
}

static void read_dynamic(Inflater *in) {
  static const uint8_t ORDER[] = {16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15};
  enum { REPEAT = 16, FEW_ZEROS = 17 };
  uint8_t lengths[LITERAL_CODES + DISTANCE_CODES] = {0};
  uint32_t literals = 257 + read_bits(in, 5);
  uint32_t total = literals + 1 + read_bits(in, 5);
  for (uint32_t i = 0, count = 4 + read_bits(in, 4); i < count; i++)
    lengths[ORDER[i]] = (uint8_t)read_bits(in, 3);
  Code code = make_code(lengths, sizeof ORDER);
  for (uint32_t at = 0; at < total && in->outcome == INFLATE_WHOLE;) {
    uint32_t symbol = read_symbol(in, &code);
    uint32_t times = 1;
    if (symbol >= REPEAT)
      times = symbol <= FEW_ZEROS ? 3 + read_bits(in, 2 + symbol - REPEAT) : 11 + read_bits(in, 7);
    if (times > total - at || (symbol == REPEAT && at == 0)) {
      fail(in, INFLATE_DAMAGED);
      return;
    }
    memset(lengths + at,
           symbol == REPEAT  ? lengths[at - 1]
           : symbol < REPEAT ? (int)symbol
                             : 0,
           times);
    at += times;
  }
  read_coded(in, lengths, literals, total - literals);
}

InflateOutcome inflate_base64url(Text *out, const char *encoded, size_t limit) {
  static void (*const BLOCKS[])(Inflater * in) = {read_stored, read_fixed, read_dynamic};
  Inflater in = {.encoded = encoded, .out = out, .first = out->bytes.count, .limit = limit};
  for (bool is_last = false; !is_last && in.outcome == INFLATE_WHOLE;) {
    context_tick(out->cx);
    is_last = read_bits(&in, 1);
    uint32_t kind = read_bits(&in, 2);
    if (kind < COUNT_OF(BLOCKS)) {
      BLOCKS[kind](&in);
    } else {
      fail(&in, INFLATE_DAMAGED);
    }
  }
  return in.outcome;
}
