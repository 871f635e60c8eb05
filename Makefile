# The engine's builds. ./build.sh calls these, and first gets the tools that they need.

MAKEFLAGS += --no-builtin-rules
.DELETE_ON_ERROR:
.SECONDARY:

CFLAGS ?= -O2
EMCC ?= emcc
# Off by default, so that a newer compiler's new warning does not stop a user's build.
WERROR ?=
# The REPL has history and line editing if libedit can be linked. Set this to link it in another way,
# or to nothing to do without.
LIBEDIT ?= $(shell echo 'int main(void) { return !history_init(); }' | \
	$(CC) $(LDFLAGS) -include histedit.h -x c -o /dev/null - -ledit 2>/dev/null && echo -ledit)

WARNINGS := -std=c11 -Iengine -Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes \
	-Wmissing-prototypes -Wvla
COMMON := $(WARNINGS) $(WERROR) -MMD -MP
# Switches on ASSERT_IN_TESTS.
TESTING := -DSTATEWALK_TESTING
SANITIZE := $(TESTING) -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all \
	-fno-omit-frame-pointer
# Tracing comparisons would halve the speed, and the dictionary has the words that it would find.
FUZZ := $(SANITIZE) -fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp
COVER := $(TESTING) -Og --coverage -fprofile-update=atomic
RACE := -O1 -g1 -fsanitize=thread
WASM := -O3 -flto -sSUPPORT_LONGJMP=wasm
# With the stack first, overflowing it traps instead of overwriting data.
WASM_LINK := -Wno-version-check -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker,node \
	-sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0 -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB \
	-sINITIAL_MEMORY=32MB -sSTACK_SIZE=8MB -Wl,--stack-first -sEXPORTED_RUNTIME_METHODS=HEAPU8

ENGINE := $(filter-out engine/cli/%,$(sort $(shell find engine -name '*.c'))) build/embedded.c
# The folders that a search or a simulation can reach, and so any thread. They are compiled for speed
# in WebAssembly, and watched by ThreadSanitizer. tests/structure/layers.test.ts checks the list.
HOT := base value model eval symmetry space fast trace temporal search simulate
EMBEDDED := $(sort $(wildcard public/examples/* engine/front/*/library/*))
NATIVE_HOST := $(wildcard engine/cli/*.c)
# Runs many jobs in one process.
BATCH_HOST := tests/hunt/batch.c $(filter-out engine/cli/main.c,$(NATIVE_HOST))
UNIT_TESTS := $(wildcard tests/engine/*.c)
FUZZ_HARNESS := $(wildcard tests/fuzz/*.c)
FUZZ_TARGETS := $(wildcard tests/fuzz/targets/*.c)
objects = $(patsubst %.c,build/objects/$(1)/%.o,$(ENGINE) $(2))

comma := ,
space := $(subst ,, )
API := $(sort $(shell grep -o 'statewalk_[a-z_]*' engine/statewalk.h))
EXPORTS := $(subst $(space),$(comma),$(addprefix _,malloc free $(API)))

.PHONY: native sanitized raced covered fuzzers wasm warnings
native: build/statewalk
raced: build/raced/statewalk
fuzzers: $(patsubst tests/fuzz/targets/%.c,build/fuzz/%,$(FUZZ_TARGETS))
wasm: build/wasm/engine.mjs build/wasm/small-engine.mjs

# Fails on any warning of $(CC), and builds nothing.
warnings: build/embedded.c
	$(CC) $(WARNINGS) $(TESTING) -Werror -fsyntax-only $(ENGINE) $(NATIVE_HOST) \
		$(UNIT_TESTS) $(FUZZ_HARNESS) $(FUZZ_TARGETS) tests/hunt/batch.c

build/statewalk: $(call objects,native,$(NATIVE_HOST))
	$(CC) $(CFLAGS) $(LDFLAGS) -pthread -o $@.new $^ $(LIBEDIT) && mv $@.new $@

build/batch: $(call objects,native,$(BATCH_HOST))
	$(CC) $(CFLAGS) $(LDFLAGS) -pthread -o $@ $^ $(LIBEDIT)

# Arguments: the name of a build, and its flags.
define test_build
$(1): $(addprefix build/$(1)/,statewalk batch unit-tests)
build/$(1)/statewalk: $(call objects,$(1),$(NATIVE_HOST))
build/$(1)/batch: $(call objects,$(1),$(BATCH_HOST))
build/$(1)/unit-tests: $(call objects,$(1),$(UNIT_TESTS))
$(addprefix build/$(1)/,statewalk batch unit-tests):
	@mkdir -p $$(@D)
	$(CC) $($(2)) -pthread -o $$@ $$^
endef
$(eval $(call test_build,sanitized,SANITIZE))
$(eval $(call test_build,covered,COVER))

# Under ThreadSanitizer, which need only watch the code that threads run.
THREADED := $(filter $(addprefix engine/,$(addsuffix /%,$(HOT))),$(ENGINE)) $(NATIVE_HOST)
build/raced/statewalk: $(patsubst %.c,build/objects/raced/%.o,$(THREADED)) \
		$(patsubst %.c,build/objects/native/%.o,$(filter-out $(THREADED),$(ENGINE)))
	@mkdir -p $(@D)
	$(CC) $(RACE) -pthread -o $@ $^

build/fuzz/%: $(call objects,fuzz,$(FUZZ_HARNESS)) build/objects/fuzz/tests/fuzz/targets/%.o
	@mkdir -p $(@D)
	clang $(FUZZ) -fsanitize=fuzzer -o $@ $^

build/measure: tests/bench/measure.c
	@mkdir -p $(@D)
	$(CC) $(WARNINGS) $(WERROR) $(CFLAGS) -o $@ $<

# The page starts with the small engine, which has no TLA+. engine/base/edition.h says how.
WASM_SHARED := $(filter-out %/build/embedded.o,$(call objects,wasm,wasm/bridge.c))
build/wasm/engine.mjs: $(WASM_SHARED) $(addprefix build/objects/wasm/,build/embedded.o full.o)
build/wasm/small-engine.mjs: $(WASM_SHARED) \
		$(addprefix build/objects/wasm/,build/small-embedded.o small.o)
build/wasm/engine.mjs build/wasm/small-engine.mjs:
	@mkdir -p $(@D)
	$(EMCC) $(WASM) $(WASM_LINK) -sEXPORTED_FUNCTIONS=$(EXPORTS) -o $@ $^

# For .ci/tools.sh: a small program that is linked as the engine is.
build/emcc-probe/main.mjs: build/emcc-probe/main.c
	$(EMCC) $(WASM) $(WASM_LINK) -o $@ $<

build/embedded.c: engine/embed.sh $(EMBEDDED) public/examples
	@mkdir -p $(@D)
	sh engine/embed.sh $(EMBEDDED) > $@

build/small-embedded.c: engine/embed.sh $(EMBEDDED)
	@mkdir -p $(@D)
	sh engine/embed.sh $(filter engine/front/quint/%,$(EMBEDDED)) > $@

build/objects/native/engine/cli/line_editor.o: COMMON += $(if $(LIBEDIT),-DHAS_LIBEDIT)

build/objects/native/%.o: %.c Makefile
	@mkdir -p $(@D)
	$(CC) $(COMMON) $(CFLAGS) -c -o $@ $<

build/objects/sanitized/%.o: %.c Makefile
	@mkdir -p $(@D)
	$(CC) $(COMMON) $(SANITIZE) -c -o $@ $<

build/objects/raced/%.o: %.c Makefile
	@mkdir -p $(@D)
	$(CC) $(COMMON) $(RACE) -c -o $@ $<

build/objects/covered/%.o: %.c Makefile
	@mkdir -p $(@D)
	$(CC) $(COMMON) $(COVER) -c -o $@ $<

build/objects/fuzz/%.o: %.c Makefile
	@mkdir -p $(@D)
	clang $(COMMON) $(FUZZ) -c -o $@ $<

# Every visitor downloads all of it, and only the evaluators and the search need speed.
wasm_objects = $(filter $(addprefix build/objects/wasm/engine/,$(1)),$(call objects,wasm))
# What the hot folders do only before or after a search.
RUN_ONCE := base/foreign.o base/inflate.o base/json_% base/pattern.o base/source.o \
	eval/assumptions.o eval/native_files.o eval/outside.o eval/script.o fast/assigned.o \
	fast/compile.o fast/compile_action.o fast/facts.o model/% search/audit.o search/backtrack.o \
	search/cover_% search/evidence.o search/growth.o search/path.o search/phases.o \
	search/recovery.o search/reservations.o search/search.o simulate/shorten.o simulate/test_run.o \
	symmetry/constants.o symmetry/model_values.o symmetry/roles.o symmetry/symmetry.o \
	temporal/formula.o temporal/lasso.o temporal/witness.o trace/alias.o trace/fitting.o \
	trace/itf_read.o trace/log_steps.o trace/replay.o trace/result.o trace/routes.o trace/safety.o \
	trace/stop.o trace/trace.o trace/untyped_read.o trace/warnings.o
$(filter-out $(call wasm_objects,$(addsuffix /%,$(HOT))),$(call objects,wasm)) \
	$(call wasm_objects,$(RUN_ONCE)): WASM += -Oz

build/objects/wasm/full.o build/objects/wasm/small.o: wasm/edition.c Makefile
	@mkdir -p $(@D)
	$(EMCC) $(COMMON) $(WASM) -Wno-version-check -DEDITION_IS_FULL=$(if $(filter %/full.o,$@),1,0) \
		-c -o $@ $<

build/objects/wasm/%.o: %.c Makefile
	@mkdir -p $(@D)
	$(EMCC) $(COMMON) $(WASM) -Wno-version-check -c -o $@ $<

-include $(shell find build/objects -name '*.d' 2>/dev/null)
