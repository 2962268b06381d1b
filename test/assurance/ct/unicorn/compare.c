/* Runs an AArch64 program twice in Unicorn, in two processes. The second run gets other secrets,
 * and the first run's value wherever one is made public. It must then have the same instruction
 * addresses and data addresses, branch on the same operands, and leave the same bytes behind.
 *
 * Arguments: the program, and the addresses in hex of the functions below, in their order.
 * Prints what the program prints, or else the first difference and the address of its instruction.
 */
#include <elf.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unicorn/unicorn.h>
#include <unistd.h>

enum { MARK_SECRET, MARK_PUBLIC, DECLASSIFY, EXPECT_NO_SECRET, PUTCHAR, EXIT, FUNCTIONS };
static uint64_t functions[FUNCTIONS];

enum { MEMORY_BYTES = 32 << 20, STACK_BYTES = 1 << 16 }; /* the stack is at the top */
static _Alignas(4096) uint8_t memory[MEMORY_BYTES];

static bool is_first;
static FILE *trace;      /* a pipe from the first run to the second */
static uint64_t current; /* the address of the instruction under way */

static void require(bool holds, const char *otherwise) {
  if (holds) return;
  fprintf(stderr, "%s, at 0x%lx\n", otherwise, current);
  exit(1);
}

/* Gives the second run the first run's bytes. */
static void share(void *bytes, size_t length) {
  const size_t done =
      is_first ? fwrite_unlocked(bytes, 1, length, trace) : fread_unlocked(bytes, 1, length, trace);
  require(done == length, "The other run has stopped");
}

static void expect_same(uint64_t value, const char *otherwise) {
  uint64_t first = value;
  share(&first, sizeof first);
  require(value == first, otherwise);
}

static void expect_same_bytes(const uint8_t *bytes, size_t length, const char *otherwise) {
  static uint8_t first[MEMORY_BYTES];
  share(memcpy(first, bytes, length), length);
  require(memcmp(first, bytes, length) == 0, otherwise);
}

static uint64_t x_register(uc_engine *cpu, uint32_t number) {
  uint64_t value = 0; /* 31 is the zero register, or the stack pointer, which is public */
  if (number < 29) uc_reg_read(cpu, UC_ARM64_REG_X0 + (int)number, &value);
  if (number == 29 || number == 30) uc_reg_read(cpu, UC_ARM64_REG_X29 + (int)number - 29, &value);
  return value;
}

/* The register that the five bits at `place` name, at the instruction's width. */
static uint64_t operand(uc_engine *cpu, uint32_t instruction, int place) {
  const uint64_t value = x_register(cpu, instruction >> place & 31);
  return instruction >> 31 ? value : (uint32_t)value;
}

/* Two secrets seldom part at a branch such as `x == 12345`, but its operands differ. So `compared`
 * is a checksum of the operands that last set the flags, by the A64 encodings. */
static void follow_comparisons(uc_engine *cpu, uint32_t instruction) {
  static uint64_t compared;
  const char *const report = "A branch depends on a secret";
#define IS(mask, bits) ((instruction & (mask)) == (bits))
#define FIRST operand(cpu, instruction, 5)
#define BOTH (FIRST + 3 * operand(cpu, instruction, 16))
  if (IS(0x3f800000, 0x31000000)) compared = FIRST; /* cmp, cmn, adds, subs: a constant */
  if (IS(0x3f000000, 0x2b000000)) compared = BOTH;  /* the same: a register */
  if (IS(0x3fe00800, 0x3a400800)) compared = 5 * compared + FIRST; /* ccmp, ccmn: a constant */
  if (IS(0x3fe00800, 0x3a400000)) compared = 5 * compared + BOTH;  /* the same: a register */
  /* tst, ands and bics ignore some bits, which may be secret. Only their outcome is compared. */
  if (IS(0x7f800000, 0x72000000) || IS(0x7f000000, 0x6a000000)) compared = 0;
  if (IS(0xff000000, 0x54000000)) expect_same(compared, report);                     /* b.cond */
  if (IS(0x7e000000, 0x34000000)) expect_same(operand(cpu, instruction, 0), report); /* cbz, cbnz */
}

static void enter(uc_engine *cpu, int function) {
  const uint64_t argument = x_register(cpu, 0), length = x_register(cpu, 1);
  if (function == EXIT) {
    require((int)argument == 0, "The program failed");
    exit(0);
  }
  if (function == PUTCHAR) {
    if (!is_first) putchar((int)argument);
    return;
  }
  require(argument < MEMORY_BYTES && length <= MEMORY_BYTES - argument, "A mark is out of bounds");
  expect_same(argument << 32 | length, "A mark depends on a secret");
  uint8_t *const bytes = memory + argument;
  if (function == EXPECT_NO_SECRET) {
    expect_same_bytes(bytes, length, "The arena holds a secret");
    expect_same_bytes(memory + MEMORY_BYTES - STACK_BYTES, STACK_BYTES, "The stack holds a secret");
  } else if (function != MARK_SECRET) {
    share(bytes, length);
  } else if (!is_first) {
    for (size_t i = 0; i < length; i++) bytes[i] ^= (uint8_t)rand();
  }
}

static void on_instruction(uc_engine *cpu, uint64_t address, uint32_t size, void *unused) {
  uint32_t instruction;
  memcpy(&instruction, memory + address, sizeof instruction);
  expect_same(address, "A branch depends on a secret");
  current = address;
  follow_comparisons(cpu, instruction);
  for (int i = 0; i < FUNCTIONS; i++) {
    if (address == functions[i]) enter(cpu, i);
  }
}

static void on_access(uc_engine *cpu, uc_mem_type kind, uint64_t address, int size, int64_t value,
                      void *unused) {
  expect_same(address, "An address depends on a secret");
}

/* Returns the entry point. */
static uint64_t load(const char *path) {
  static _Alignas(Elf64_Ehdr) uint8_t file[1 << 22];
  FILE *in = fopen(path, "rb");
  require(in && fread(file, 1, sizeof file, in) && feof(in), "The program can't be read");
  const Elf64_Ehdr *header = (const Elf64_Ehdr *)file;
  const Elf64_Phdr *part = (const Elf64_Phdr *)(file + header->e_phoff);
  for (int i = 0; i < header->e_phnum; i++, part++) {
    if (part->p_type != PT_LOAD) continue;
    require(part->p_vaddr + part->p_memsz < MEMORY_BYTES, "The program is too large");
    memcpy(memory + part->p_vaddr, file + part->p_offset, part->p_filesz);
  }
  return header->e_entry;
}

static void check(uc_err error) { require(error == UC_ERR_OK, uc_strerror(error)); }

int main(int count, char **arguments) {
  require(count == 2 + FUNCTIONS, "Wrong arguments");
  for (int i = 0; i < FUNCTIONS; i++) functions[i] = strtoull(arguments[2 + i], NULL, 16);
  const uint64_t entry = load(arguments[1]), stack = MEMORY_BYTES;

  int ends[2];
  require(pipe(ends) == 0, "No pipe");
  is_first = fork() == 0; /* so the exit status is the second run's */
  close(ends[!is_first]);
  trace = fdopen(ends[is_first], is_first ? "w" : "r");
  static char buffer[1 << 16];
  setvbuf(trace, buffer, _IOFBF, sizeof buffer);

  uc_engine *cpu;
  uc_hook hook;
  check(uc_open(UC_ARCH_ARM64, UC_MODE_ARM, &cpu));
  check(uc_ctl_set_cpu_model(cpu, UC_CPU_ARM64_MAX));
  check(uc_mem_map_ptr(cpu, 0, MEMORY_BYTES, UC_PROT_ALL, memory));
  check(uc_reg_write(cpu, UC_ARM64_REG_SP, &stack));
  check(uc_hook_add(cpu, &hook, UC_HOOK_CODE, on_instruction, NULL, 1, 0));
  check(uc_hook_add(cpu, &hook, UC_HOOK_MEM_READ | UC_HOOK_MEM_WRITE, on_access, NULL, 1, 0));
  check(uc_emu_start(cpu, entry, 0, 0, 0));
  require(false, "The program never reached exit");
}
