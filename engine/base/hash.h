// A quick hash of words, for tables. Nothing trusts it to tell two things apart.
#pragma once

#include <stddef.h>
#include <stdint.h>

static inline uint64_t hash_step(uint64_t hash, uint64_t word) {
  hash = (hash ^ word) * 0x9E3779B97F4A7C15ULL;
  return hash ^ (hash >> 29);
}

static inline uint32_t hash_finish(uint64_t hash) {
  return (uint32_t)((hash * 0xD6E8FEB86659FD93ULL) >> 32);
}

static inline uint32_t hash_words(uint64_t seed, const uint32_t *words, size_t count) {
  uint64_t hash = seed * 0xC2B2AE3D27D4EB4FULL;
  size_t i = 0;
  for (; i + 1 < count; i += 2) hash = hash_step(hash, words[i] | (uint64_t)words[i + 1] << 32);
  if (i < count) hash = hash_step(hash, words[i]);
  return hash_finish(hash);
}
