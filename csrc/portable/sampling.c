/* The samplers' inner loops, one word at a time. Contracts: kernels.h. */
#include "../kernels.h"
#include "../pack.h"
#include "../tables/gauss.h"

static bool unpack_y(poly *y, const uint8_t words[3 * N + Y_STREAM_SLACK]) {
  int32_t margins = 0; /* turns negative once some y exceeds B */
  for (size_t j = 0; j < N; j++) {
    y->at[j] = (int32_t)(load32(words + 3 * j) % (1u << Z_BITS)) - B;
    margins |= B - y->at[j];
  }
  return margins >= 0;
}

static void unpack_z(poly *z, const uint8_t bytes[Z_BYTES + Z_SLACK]) {
  unpack(z, bytes, Z_BITS, SIGNED);
}

static void arrange_keep_table(void) { /* nothing to do: one word at a time needs no table */
}

static size_t keep_below_q(uint8_t *out, const uint8_t *words, size_t count) {
  size_t kept = 0;
  UNROLL_BY(4) for (size_t i = 0; i < count; i++) {
    const uint32_t value = load32(words + 4 * i) % (1u << Q_BITS);
    store32(out + 4 * kept, value);
    kept += value < Q;
  }
  return kept;
}

static tally tally_at_least(const poly_secret *f, uint32_t threshold) {
  tally total = {0, 0};
  for (size_t j = 0; j < N; j++) {
    const uint32_t x = (uint32_t)f->at[j], negative = sign_mask(x);
    const uint32_t magnitude = (x ^ negative) - negative;
    const uint32_t counted = sign_mask(threshold - 1 - magnitude);
    total.count -= counted;
    total.magnitude_sum += magnitude & counted;
  }
  return total;
}

static void arrange_gauss_table(void) { /* nothing to do: gauss_chunk reads GAUSS_TABLE itself */
}

/* A limb joins the low 31 bits of two words, first word most significant. */
INLINE uint64_t gauss_limb(const uint8_t words[8]) {
  const uint64_t both = load64(words), low_31 = 0x7fffffff;
  return (both & low_31) << 31 | (both >> 32 & low_31);
}

/* Compares every sample with every entry. */
static void gauss_chunk(int8_t out[GAUSS_CHUNK], const uint8_t stream[GAUSS_CHUNK_BYTES]) {
  enum { BLOCK = 4, SAMPLE_BYTES = 4 * GAUSS_WORDS }; /* BLOCK samples share each load */
  for (size_t j = 0; j < GAUSS_CHUNK; j += BLOCK) {
    const uint8_t *samples = stream + j * SAMPLE_BYTES;
    uint64_t u[BLOCK][GAUSS_LIMBS], above[BLOCK] = {0};
    UNROLL for (size_t m = 0; m < BLOCK; m++) {
      UNROLL for (size_t i = 0; i < GAUSS_LIMBS; i++) {
        u[m][GAUSS_LIMBS - 1 - i] = gauss_limb(samples + m * SAMPLE_BYTES + 8 * i);
      }
    }
    NO_UNROLL for (size_t entry = 0; entry < GAUSS_ENTRIES; entry++) {
      UNROLL for (size_t m = 0; m < BLOCK; m++) {
        uint64_t borrow = 0; /* of u - entry */
        UNROLL for (size_t i = 0; i < GAUSS_LIMBS; i++) {
          borrow = (u[m][i] - GAUSS_TABLE[entry][i] - borrow) >> 63;
        }
        above[m] += borrow;
      }
    }
    UNROLL for (size_t m = 0; m < BLOCK; m++) {
      const uint32_t magnitude = GAUSS_ENTRIES - (uint32_t)above[m];
      const uint32_t negative = sign_mask(load32(samples + m * SAMPLE_BYTES));
      out[j + m] = (int8_t)((magnitude ^ negative) - negative);
    }
  }
}
