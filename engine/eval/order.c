// Makes and revisits the choices of order at a fold or a CHOOSE.
#include "eval/order.h"

#include "base/limits.h"
#include "value/collector.h"
#include "value/sample.h"

// docs/reference/limits.md states these.
enum {
  MOST_PERMUTED = 6, // members of a set whose every order is tried
  MOST_ROTATIONS = 32,
  SHUFFLES = 6,
  MOST_CHOSEN = 256,         // members that are each tried as the one chosen
  MOST_COMBINATIONS = 2048,  // of several choices, that are all tried
  SAMPLED_COMBINATIONS = 64, // of more than that
  MOST_SETTLED = 4096,       // members of a lazy set that is told to equal a listed one
};

void order_drop(Orders *orders, uint32_t base) {
  orders->choices.count = base;
  orders->changes++;
}

static Value key_of(Values *values, Value set) {
  return is_lazy(set) && set_count(values, set) <= MOST_SETTLED ? set_settle(values, set) : set;
}

static const OrderChoice *find_choice(const Orders *orders, Value key, OrderChoiceKind kind) {
  orders->rt->cx->work += orders->choices.count / WORDS_PER_TICK;
  for (uint32_t i = orders->choices.count; i-- > 0;) {
    const OrderChoice *choice = &orders->choices.items[i];
    if (choice->set == key && choice->kind == kind) return choice;
  }
  return NULL;
}

static uint32_t taken_option(Orders *orders, OrderChoice wanted, bool is_complete) {
  wanted.set = key_of(&orders->rt->values, wanted.set);
  const OrderChoice *known = find_choice(orders, wanted.set, wanted.kind);
  if (!is_complete) runtime_note(orders->rt, wanted.site, NOTE_ORDER_SAMPLED);
  if (known) return known->taken;
  VEC_PUSH(orders->rt->cx, orders->choices, wanted);
  return 0;
}

// How far from the usual member the one to take is. The first other option is the farthest, and
// the rest are spread evenly.
static uint32_t taken_distance(Orders *orders, const Expr *site, Value set, uint64_t count) {
  uint32_t options = (uint32_t)MIN(count, MOST_CHOSEN);
  OrderChoiceKind kind = site->op == OP_CHOOSE ? CHOICE_OF_MEMBER : CHOICE_OF_LAST;
  uint32_t taken =
      taken_option(orders, (OrderChoice){set, kind, options, 0, site}, options == count);
  return taken == 0 ? 0 : (uint32_t)((options - taken) * (count - 1) / (options - 1));
}

Value order_choose(Orders *orders, const Expr *choose, Value set, Value least) {
  Values *values = &orders->rt->values;
  uint64_t count = set_count(values, set);
  if (count < 2) return least;
  uint32_t index = taken_distance(orders, choose, set, MIN(count, LIMIT_LISTED));
  if (index == 0) return least;
  bool is_range_end = index == LIMIT_LISTED - 1 && kind_of(values, set) == KIND_RANGE;
  return is_range_end ? set_greatest(values, set) : set_member(values, set, index);
}

static uint32_t factorial(uint32_t n) { return n < 2 ? 1 : n * factorial(n - 1); }

// The permutation at `rank` in the order of a dictionary.
static void unrank(uint32_t rank, uint32_t count, uint32_t *places) {
  for (uint32_t i = 0; i < count; i++) places[i] = i;
  for (uint32_t i = 0; i < count; i++) {
    uint32_t block = factorial(count - 1 - i);
    uint32_t next = places[i + rank / block];
    for (uint32_t j = i + rank / block; j > i; j--) places[j] = places[j - 1];
    places[i] = next;
    rank %= block;
  }
}

// Of a large set: its own order, the reverse, the shuffles, and then the rotations.
static Shuffle sampled_order(uint32_t option, uint32_t count) {
  if (option == 0) return (Shuffle){0, 1, count};
  if (option == 1) return (Shuffle){count - 1, count - 1, count};
  if (option <= 1 + SHUFFLES) return shuffle_new(&(Random){option, false}, count);
  uint64_t turn = option - 1 - SHUFFLES;
  return (Shuffle){(uint32_t)(turn * count / MIN(count, MOST_ROTATIONS)), 1, count};
}

typedef struct {
  Orders *orders;
  Walk walk;
  Value start;
  FoldStep *step;
  void *data;
  Value agreed; // by every order, once that is known
} Folding;

static Value add_member(const Folding *f, Value total, uint32_t index) {
  return f->step(f->data, total, walk_at(&f->orders->rt->values, &f->walk, index));
}

// If each subset has one total, whichever member comes last, then so has the set. That takes
// n * 2^(n-1) steps, where every order takes n * n!.
static void compare_subsets(void *data) {
  Folding *f = data;
  uint32_t choices = f->orders->choices.count;
  Value totals[1 << MOST_PERMUTED] = {f->start};
  for (uint32_t subset = 1; subset < 1U << f->walk.count; subset++) {
    for (uint32_t last = 0; last < f->walk.count; last++) {
      if (!(subset >> last & 1)) continue;
      Value total = add_member(f, totals[subset ^ 1U << last], last);
      if (f->orders->choices.count > choices) return;
      if (totals[subset] && !values_equal(&f->orders->rt->values, totals[subset], total)) return;
      totals[subset] = total;
    }
  }
  f->agreed = totals[(1U << f->walk.count) - 1];
}

// Whether `work` ends with no error of the spec's.
static bool has_value(Orders *orders, void (*work)(void *data), void *data) {
  if (orders->attempt(orders->evaluator, work, data)) return true;
  if (!fault_is_repeatable(orders->rt->cx->fault.kind)) context_reraise(orders->rt->cx);
  return false;
}

static bool subsets_agree(Folding *f) {
  uint32_t choices = f->orders->choices.count;
  has_value(f->orders, compare_subsets, f);
  if (f->orders->choices.count > choices) order_drop(f->orders, choices);
  return f->agreed != NO_VALUE;
}

static Value fold_small(Folding *f, const Expr *fold) {
  uint32_t count = f->walk.count;
  OrderChoice choice = {f->walk.set, CHOICE_OF_PERMUTATION, factorial(count), 0, fold};
  bool is_chosen = find_choice(f->orders, key_of(&f->orders->rt->values, choice.set), choice.kind);
  if (count > 1 && !is_chosen && subsets_agree(f)) return f->agreed;
  uint32_t taken = count > 1 ? taken_option(f->orders, choice, true) : 0;
  uint32_t places[MOST_PERMUTED] = {0};
  unrank((choice.options - taken) % choice.options, count, places);
  Value total = f->start;
  for (uint32_t i = 0; i < count; i++) total = add_member(f, total, places[i]);
  return total;
}

static Value fold_shuffled(const Folding *f, Shuffle order) {
  Temporaries temporaries = {0};
  Values *values = &f->orders->rt->values;
  Value total = f->start;
  for (uint32_t i = 0; i < order.count; i++) {
    temporaries_collect(&temporaries, values, total);
    total = add_member(f, total, shuffle_at(order, i));
  }
  temporaries_end(&temporaries, values);
  return total;
}

Value order_fold(Orders *orders, const Expr *fold, Walk walk, Value start, FoldStep *step,
                 void *data) {
  Folding f = {orders, walk, start, step, data, NO_VALUE};
  if (fold->index == FOLD_PUTS) {
    // If each member adds a key, none overwrites another's.
    const Values *values = &orders->rt->values;
    Value map = fold_shuffled(&f, sampled_order(0, walk.count));
    if (object_of(values, map)->count == object_of(values, start)->count + walk.count) return map;
  }
  if (fold->index == FOLD_IGNORES_TOTAL && walk.count > 1) {
    uint32_t distance = taken_distance(orders, fold, walk.set, walk.count);
    return distance > 0 ? add_member(&f, start, walk.count - 1 - distance)
                        : fold_shuffled(&f, sampled_order(0, walk.count));
  }
  if (walk.count <= MOST_PERMUTED) return fold_small(&f, fold);
  uint32_t options = 1 + SHUFFLES + MIN(walk.count, MOST_ROTATIONS);
  uint32_t taken =
      taken_option(orders, (OrderChoice){walk.set, CHOICE_OF_PERMUTATION, options, 0, fold}, false);
  return fold_shuffled(&f, sampled_order(taken, walk.count));
}

// An expression whose choices are being settled.
typedef struct {
  Orders *orders;
  uint32_t base, end; // of the choices that its first evaluation made
  Value usual, other;
  Value (*evaluate)(void *data);
  void *data;
  bool meets_more; // another option has led to further choices
} Trial;

static void evaluate_again(void *data) {
  Trial *t = data;
  t->other = t->evaluate(t->data);
}

static bool differs_now(Trial *t) {
  Orders *orders = t->orders;
  orders->changes++;
  context_tick(orders->rt->cx);
  bool is_same = has_value(orders, evaluate_again, t) &&
                 (t->usual && t->other ? values_equal(&orders->rt->values, t->usual, t->other)
                                       : t->usual == t->other);
  t->meets_more |= orders->choices.count > t->end;
  for (uint32_t i = t->base; i < orders->choices.count && !is_same; i++) {
    if (orders->choices.items[i].taken > 0) orders->culprit = orders->choices.items[i].site;
  }
  return !is_same;
}

static bool differs_by_one_choice(Trial *t) {
  Orders *orders = t->orders;
  for (uint32_t i = t->base; i < t->end; i++) {
    while (++orders->choices.items[i].taken < orders->choices.items[i].options) {
      if (differs_now(t)) return true;
      orders->choices.count = t->end;
    }
    orders->choices.items[i].taken = 0;
  }
  return false;
}

// Counts through the options as an odometer does. A further choice lasts only while those before
// it keep their options.
static bool advance(const Trial *t) {
  Orders *orders = t->orders;
  for (uint32_t i = orders->choices.count; i-- > t->base;) {
    OrderChoice *choice = &orders->choices.items[i];
    if (++choice->taken < choice->options) return true;
    choice->taken = 0;
    orders->choices.count = MAX(i, t->end);
  }
  return false;
}

// The first has every set in reverse.
static bool differs_in_samples(Trial *t) {
  Orders *orders = t->orders;
  Random random = {0};
  runtime_note(orders->rt, orders->choices.items[t->base].site, NOTE_ORDER_SAMPLED);
  for (uint32_t sample = 0; sample < SAMPLED_COMBINATIONS; sample++) {
    orders->choices.count = t->end;
    for (uint32_t i = t->base; i < t->end; i++) {
      OrderChoice *choice = &orders->choices.items[i];
      choice->taken = sample == 0 ? 1 : random_below(&random, choice->options);
    }
    if (differs_now(t)) return true;
  }
  return false;
}

static bool differs_by_several_choices(Trial *t) {
  if (t->end - t->base == 1 && !t->meets_more) return false;
  uint64_t combinations = 1;
  for (uint32_t i = t->base; i < t->end && combinations <= MOST_COMBINATIONS; i++)
    combinations *= t->orders->choices.items[i].options;
  for (uint32_t tried = 0; combinations <= MOST_COMBINATIONS && tried < MOST_COMBINATIONS;
       tried++) {
    if (!advance(t)) return false;
    if (differs_now(t)) return true;
  }
  return differs_in_samples(t);
}

void order_settle(Orders *orders, uint32_t base, Value value, Value (*evaluate)(void *data),
                  void *data) {
  Trial t = {orders, base, orders->choices.count, value, NO_VALUE, evaluate, data, false};
  bool differs = differs_by_one_choice(&t) || differs_by_several_choices(&t);
  for (uint32_t i = base; i < t.end; i++) orders->choices.items[i].taken = 0;
  order_drop(orders, differs ? t.end : base);
}
