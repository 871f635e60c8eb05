// The specs and commands that the trials disturb.
#include "scenarios.h"

#include <string.h>

// Rounds of threads, and collections of values, at every chance.
#define EAGER " --tuning=crew_work=1,task_work=1,lane_states=2,memo_bits=4,collect_words=64"
// Every path of the fast evaluator's cache, and its restarts.
#define CRAMPED                                                                                    \
  " --tuning=sparse_members=2,sparse_ratio=1,miss_window=4,split_window=4,hot_fork=2,"             \
  "cache_words=256,dense_children=2,memo_bits=4"

const Scenario SCENARIOS[] = {
    {"check count.qnt --invariant=safe", 0, false},
    {"check count.qnt --invariant=small --json --allow-undetermined", 2, false},
    {"check count.qnt --invariant=safe --no-optimise --json", 0, false},
    {"check count.qnt --deadlock --observation=x==2 --no-optimise --out-itf=t", 2, false},
    {"check count.qnt --invariant=1/(2-x)>=0 --json --out-itf=t --allow-undetermined", 4, false},
    {"check count.qnt --invariant=safe --max-steps=1 --json", 3, false},
    {"check count.qnt --invariant=safe --state-constraints=small --json", 3, false},
    {"check count.qnt --observation=x==7 --json", 2, false},
    {"check grid.qnt --const=N=5 --invariant=inside --json", 0, true},
    {"check grid.qnt --const=N=2 --invariant=short --json --explain --out-test=t", 2, false},
    {"check grid.qnt --const=N=3 --invariant=inside --json" CRAMPED, 0, false},
    {"check lists.qnt --invariant=inside --json --workers=3" EAGER, 0, false},
    {"check lists.qnt --invariant=short --workers=3" EAGER, 2, false},
    {"check lists.qnt --invariant=inside --json --explain --symmetry=S" EAGER, 0, false},
    {"check lists.qnt --invariant=short --json --symmetry=S", 2, false},
    {"check live.qnt --temporal=ends --json", 0, false},
    {"check live.qnt --temporal=eventually(x==2)", 2, false},
    {"check live.qnt --temporal=escapes --json --out-itf=t", 2, false},
    {"check count.qnt --goal=x==3 --json", 0, false},
    {"check count.qnt --goal=small --format=dot", 2, false},
    {"check Ring.tla --config=order.cfg --json", 3, true},
    {"check Ring.tla --config=view.cfg", 2, false},
    {"check main.qnt --json", 0, false},
    {"check safe.json --json", 0, false},
    {"check lock.json --json", 2, false},
    {"check lock.json --format=sarif --allow-undetermined", 2, false},
    {"check safe.json --format=junit --allow-undetermined", 0, false},
    {"check lock.json --format=mermaid", 2, false},
    {"check lock.json --format=svg", 2, false},
    {"check safe.json --format=promela --allow-undetermined", 0, false},
    {"check live.qnt --temporal=ends --format=tla --allow-undetermined", 0, false},
    {"check lock.json --out-tla=Lock.tla", 0, false},
    {"check safe.json lock.json --json --allow-undetermined", 2, false},
    {"check safe.json safe.json", 0, false},
    {"check lock.json absent.qnt --format=sarif", 4, false},
    {"check hop.qnt --invariant=x!=5 --engine=symbolic --json --out-smt=t", 2, true},
    {"check hop.qnt --invariant=x<9 --engine=symbolic --max-steps=3", 0, false},
    {"check hop.qnt --invariant=x!=5 --engine=symbolic --max-steps=2 --json", 3, false},
    {"check hop.qnt --invariant=1/(3-x)<2 --engine=symbolic --json", 4, false},
    {"check hop.qnt --deadlock --observation=x==3 --engine=symbolic --settle-all", 2, false},
    {"check hop.qnt --inductive-invariant=x<=5 --invariant=x<9 --json", 0, false},
    {"check hop.qnt --inductive-invariant=x!=-1 --json", 3, false},
    {"check hop.qnt --temporal=always(eventually(x<2)) --engine=symbolic --json", 2, false},
    {"check any.qnt --invariant=x!=7 --json", 2, false},
    {"run count.qnt --invariant=small --json --out-itf=t --mbt", 2, true},
    {"run count.qnt --invariant=safe --max-samples=2 --n-traces=2 --out-itf=t", 3, false},
    {"test tests.qnt --match=goodTest --max-samples=3 --json --explain", 0, false},
    {"test tests.qnt --max-samples=3 --allow-undetermined", 2, false},
    {"eval 1.to(3).powerset().map(s=>2^(99*s.size()))", 0, false},
    {"eval --file=count.qnt --trace=good.itf --json x+1", 0, false},
    {"replay count.qnt good.itf --invariant=small --json --out-test=t", 0, false},
    {"replay count.qnt bad.itf --allow-undetermined", 2, false},
    {"replay live.qnt good.itf --temporal=escapes --loop=2 --json", 0, false},
    {"validate main.qnt --json --outline", 0, false},
    {"validate broken.qnt", 4, false},
    {"convert lock.json --json", 0, false},
    {"graph count.qnt --invariant=small", 0, false},
    {"moves count.qnt --trace=good.itf --explain", 0, false},
    {"symbols broken.qnt", 0, false},
    {"example --json", 0, false},
    {"check --help", 0, false},
    {"check count.qnt --invarient=safe --json", 4, false},
    {"mark break.json right.json wrong.json --json --out-csv=t", 0, true},
    {"mark fix.json right.json", 0, false},
    {"mark invariant.json wrong.json --json", 0, false},
    {"mark induction.json right.json --json", 0, false},
    {"mark predict.json wrong.json --json", 0, false},
    {"forge --n=1 --difficulty=easy --shape=bounded_retry --json", 0, false},
    {"forge --tasks=tasks.json --out=t", 0, false},
    {"forge --tasks=tasks.json --worksheet", 0, false},
    {"score claims.json --tasks=tasks.json --json", 0, false},
    {"score --baseline=bfs --tasks=tasks.json", 0, false},
    {NULL, 0, false},
};

#define MACHINE(forbidden)                                                                         \
  "{\"fields\": [\"x\"], \"initial\": {\"x\": 0}, \"transitions\": ["                              \
  "{\"label\": \"go\", \"when\": {\"x\": 0}, \"set\": {\"x\": 1}}],"                               \
  "\"invariants\": {\"safe\": {\"forbid\": {\"x\": " forbidden "}}}}"
#define STEPS "[{\"state\": {\"x\": 0}}, {\"state\": {\"x\": 1}}]"
#define TINY(step) "module m { var x: int  action init = x' = 0\\naction step = x' = " step "\\n}"
#define EXERCISE(kind, step, rest)                                                                 \
  "{\"statewalk\": \"exercise\", \"version\": 1, \"id\": \"" kind "\", \"title\": \"T\","          \
  "\"kind\": \"" kind "\", \"entry\": \"m.qnt\", \"files\": {\"m.qnt\": \"" TINY(                  \
      step) "\"},"                                                                                 \
            "\"options\": {\"invariant\": \"x < 1\"}" rest "}"
#define HAND_IN(name, answers)                                                                     \
  "{\"statewalk\": \"hand-in\", \"version\": 1, \"name\": \"" name "\", \"answers\": {" answers "}}"

static const struct {
  const char *path, *text;
} FILES[] = {
    {"count.qnt", "module m { var x: int\n"
                  "  action init = x' = 0\n"
                  "  action step = all { x < 3, x' = x + 1 }\n"
                  "  val safe = x <= 3  val small = x < 2 }"},
    {"live.qnt", "module m { var x: int\n"
                 "  action init = x' = 0\n"
                 "  action step = x' = (x + 1) % 3\n"
                 "  temporal ends = weakFair(step, x) implies eventually(x == 2)\n"
                 "  temporal escapes = strongFair(step, x) implies eventually(x == 3) }"},
    {"Ring.tla", "---- MODULE Ring ----\nVARIABLES x, log\n"
                 "Next == x' = (CHOOSE n \\in {0, 1, 2} : n # x) /\\ log' = <<x>>\n"
                 "Spec == x = 0 /\\ log = <<>> /\\ [][Next]_<<x, log>> /\\ WF_x(Next)\n"
                 "Low == [][x' # 2]_x  Rests == <>[](x = 0)  Moves == x' # x\n"
                 "Seen == {x}  Shown == [y |-> x']\n===="},
    {"order.cfg", "SPECIFICATION Spec PROPERTY Low ALIAS Shown"},
    {"view.cfg", "SPECIFICATION Spec PROPERTY Rests VIEW Seen ACTION_CONSTRAINT Moves"},
    {"hop.qnt", "module m { var x: int\n"
                "  action init = x' = 0\n"
                "  action step = any { all { x < 4, x' = x + 1 }, all { x < 4, x' = x + 2 } } }"},
    {"any.qnt", "module m { var x: int\n"
                "  action init = x' = 0\n"
                "  action step = { nondet n = Int.oneOf()  x' = n } }"},
    {"grid.qnt", "module m { const N: int  var at: { x: int, y: int }  var seen: Set[int]\n"
                 "  action init = all { at' = { x: 0, y: 0 }, seen' = Set() }\n"
                 "  action step = any {\n"
                 "    all { at.x < N, at' = { ...at, x: at.x + 1 }, seen' = Set(at.x) },\n"
                 "    all { at.y < N, at' = { ...at, y: at.y + 1 }, seen' = seen } }\n"
                 "  val inside = at.x + at.y <= 2 * N  val short = at.x + at.y < 2 * N }"},
    {"lists.qnt",
     "module m { pure val S = Set(\"a\", \"b\", \"c\")  var held: str -> List[int]\n"
     "  action init = held' = S.mapBy(_ => [])\n"
     "  action step = { nondet s = S.oneOf()\n"
     "    all { held.get(s).length() < 2, held' = held.setBy(s, l => l.append(0)) } }\n"
     "  val inside = S.forall(s => held.get(s).length() <= 2)\n"
     "  val short = S.exists(s => held.get(s) != [0]) }"},
    {"main.qnt", "module main { import part(N = 2).* from \"./part\"\n"
                 "  assume fits = 1 < 2\n"
                 "  invariant safe = Set(1, 2).fold(0, (a, b) => a + b) > x\n"
                 "  observation top = x == 2 }"},
    {"part.qnt", "module part { const N: int  var x: int\n"
                 "  action init = x' = 0  action step = x' = N }"},
    {"tests.qnt", "module m { var x: int\n"
                  "  action pick = { nondet n = Set(1, 2).oneOf()  x' = n }\n"
                  "  run goodTest = pick.then(x' = x + 1).expect(x > 1)\n"
                  "  run badTest = pick.then(x' = x + 1).expect(x > 3) }"},
    {"broken.qnt", "module m { val a = 1 + true  val b = a.c }"},
    {"good.itf", "{\"states\": [{\"x\": 0}, {\"x\": 1}, {\"x\": 2}]}"},
    {"bad.itf", "{\"states\": [{\"x\": 0}, {\"x\": 1}, {\"x\": 2}, {\"x\": 3},"
                "{\"x\": 4, \"mbt::actionTaken\": \"step\"}]}"},
    {"lock.json", MACHINE("1")},
    {"safe.json", MACHINE("2")},
    {"break.json", EXERCISE("break", "1", "")},
    {"fix.json", EXERCISE("fix", "1", ", \"editable\": [[2, 2]], \"reachable\": [\"x == -1\"]")},
    {"invariant.json",
     EXERCISE("invariant", "0",
              ", \"variants\": [{\"name\": \"V\", \"files\": {\"m.qnt\": \"" TINY("1") "\"}}]")},
    {"induction.json", EXERCISE("invariant", "x", ", \"inductive\": true")},
    {"predict.json", EXERCISE("predict", "1", "")},
    {"right.json", HAND_IN("R", "\"break\": {\"trace\": " STEPS "}, \"fix\": {\"text\": \"" TINY(
                                    "-1") "\"}, \"invariant\": {\"invariant\": \"x == 0\"}")},
    {"wrong.json", HAND_IN("W", "\"break\": {\"trace\": [{\"state\": {\"x\": 1}}]},"
                                "\"invariant\": {\"invariant\": \"x < 2\"},"
                                "\"predict\": {\"verdict\": \"PROVED\"}")},
    {"tasks.json",
     "[{\"id\": \"a\", \"property\": \"safe\", \"spec\": " MACHINE(
         "1") "}, {\"id\": \"b\", \"property\": \"safe\", \"spec\": " MACHINE("2") "}]"},
    {"claims.json", "{\"a\": {\"violated\": true, \"trace\": " STEPS "},"
                    "\"b\": {\"violated\": true, \"trace\": " STEPS "}}"},
};

const char *scenario_file(const char *path) {
  for (size_t i = 0; i < sizeof FILES / sizeof *FILES; i++) {
    if (strcmp(FILES[i].path, path) == 0) return FILES[i].text;
  }
  return NULL;
}
