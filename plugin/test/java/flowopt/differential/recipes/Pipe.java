package flowopt.differential.recipes;

import flowopt.differential.Dice;
import flowopt.differential.draft.Domain;
import flowopt.differential.draft.Draft;
import flowopt.differential.draft.Field;
import flowopt.differential.draft.Quirk;
import flowopt.differential.draft.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** The open end of a stream in a draft. Adding a step moves the end on. */
final class Pipe {
  /** In a step's settings, stands for the name of the step that this pipe leads to next. */
  static final String NEXT = "@next@";

  private static final String DERIVED = "new";
  private static final int MAX_STEPS = 14;
  private static final int TWIN_STEPS = 3;
  private static final int MAX_ROWS = 400;

  final Draft draft;
  final List<Field> fields = new ArrayList<>();
  Dice dice;
  Draft.Node last;

  /** Whether Kettle gives these rows in one order in every run. */
  boolean ordered = true;

  /** Whether some fields may be lazy, on which several steps fail. */
  boolean lazy;

  /** Whether the rows have more fields than are listed here. */
  boolean hidesFields;

  /** The field that steps mostly pick while it is there, so that they meet on it. May be null. */
  Field focus;

  /** No more rows than this come through on today's data. */
  int mostRows;

  private final List<String> freedNames = new ArrayList<>();
  private String slot = NEXT;
  private boolean guarded;
  private boolean forked;
  private int namesUsed;

  /** How many more steps may come, so that twin branches stop at the same point. */
  private int room = MAX_STEPS;

  Pipe(Draft draft, Dice dice, Draft.Node source, List<Field> columns, int rows) {
    this.draft = draft;
    this.dice = dice;
    last = source;
    fields.addAll(columns);
    mostRows = rows;
  }

  /** Another output of the last step, whose settings may name it by the slot. */
  Pipe branch(String nameSlot) {
    Pipe other = new Pipe(draft, new Dice(dice.seed()), last, fields, mostRows);
    other.ordered = ordered;
    other.lazy = lazy;
    other.focus = focus;
    other.hidesFields = hidesFields;
    other.guarded = guarded;
    other.namesUsed = namesUsed;
    other.freedNames.addAll(freedNames);
    other.slot = nameSlot;
    forked = true;
    other.forked = true;
    room = room * 2 / 3;
    other.room = room;
    return other;
  }

  /** Adds a step, which these other pipes lead into as well. */
  Draft.Node add(String type, String settings, Pipe... others) {
    Draft.Node node = draft.add(type, settings);
    leadTo(node);
    for (Pipe other : others) {
      other.leadTo(node);
      namesUsed = Math.max(namesUsed, other.namesUsed);
    }
    last = node;
    slot = NEXT;
    forked = false;
    room--;
    return node;
  }

  void leadTo(Draft.Node node) {
    draft.connect(last, node, true);
    draft.fill(slot, last, node.name);
  }

  /** Whether the last step names its outputs or has several, and so cannot take another. */
  boolean isCommitted() {
    return forked || last.settings.contains(NEXT);
  }

  /** Lets two branches of one layout grow alike. */
  void growWith(Pipe twin, int recipes) {
    long seed = dice.seed();
    int shared = room;

    for (Pipe pipe : List.of(this, twin)) {
      pipe.dice = new Dice(seed);
      pipe.room = Math.min(shared, TWIN_STEPS);
      pipe.grow(recipes);
    }
    room = shared - TWIN_STEPS;
  }

  void grow(int recipes) {
    for (int i = 0; i < recipes && room > 0; i++) {
      Recipe.applyAny(this);
    }
  }

  /** Takes note of a step that can multiply rows, unless they would become too many. */
  boolean multiply(int factor) {
    boolean fits = mostRows * factor <= MAX_ROWS;
    mostRows *= fits ? factor : 1;
    return fits;
  }

  /** Mostly drops the rows with awkward values, ahead of a step that they would fail. */
  void guard() {
    if (!guarded && find(Table.SOUND.name()).isPresent() && dice.percent(90)) {
      Filters.keep(this, Conditions.sound());
      guarded = true;
    }
  }

  Optional<Field> find(String name) {
    return fields.stream().filter(field -> field.name().equalsIgnoreCase(name)).findFirst();
  }

  private boolean picksFocus(List<Field> options) {
    return focus != null && options.contains(focus) && dice.percent(75);
  }

  Field any() {
    if (picksFocus(fields)) {
      return focus;
    }
    return dice.percent(20) ? fields.get(fields.size() - 1) : dice.pick(fields);
  }

  /** At least one field and at most so many. */
  List<Field> some(int most) {
    List<Field> some = dice.some(fields, most);
    if (picksFocus(fields) && !some.contains(focus)) {
      some.set(0, focus);
    }
    return some;
  }

  /** Runs the action on some field of a fitting domain, if there is one. */
  void with(Predicate<Domain> fits, Consumer<Field> action) {
    List<Field> fitting = fields.stream().filter(field -> fits.test(field.domain())).toList();
    if (!fitting.isEmpty()) {
      action.accept(picksFocus(fitting) ? focus : dice.pick(fitting));
    }
  }

  /** Some field of the same type, which may be this one. */
  Field like(Field field) {
    return dice.pick(fields.stream().filter(other -> other.type().equals(field.type())).toList());
  }

  /** The field's name, now and then in another case or in a variable. */
  String spell(Field field) {
    if (field.name().equals(Draft.VARIABLE_FIELD) && dice.percent(4)) {
      return "${" + Draft.VARIABLE + "}";
    }
    return dice.percent(8) ? field.name().toUpperCase(Locale.ROOT) : field.name();
  }

  /** Where decimal marks vary, mostly one that every step can parse. */
  String valueOf(Field field) {
    String value = dice.pick(field.domain().values);
    boolean marksVary = draft.has(Quirk.SYMBOLS) || !draft.site.decimalMark().equals(".");
    return field.domain().isNumeric() && marksVary && dice.percent(85)
        ? value.replaceFirst("\\..*", "")
        : value;
  }

  static boolean isDerived(Field field) {
    return field.name().startsWith(DERIVED);
  }

  /** A name that is free here, though it may have been in use further up. */
  String freeName() {
    String name = DERIVED + (char) ('a' + namesUsed % 26) + namesUsed / 26;
    namesUsed++;
    if (!freedNames.isEmpty() && dice.percent(35)) {
      name = freedNames.remove(dice.between(0, freedNames.size() - 1));
    }
    return find(name).isPresent() ? freeName() : name;
  }

  /** Appends a field and returns the name to ask for, which on rare occasions is taken. */
  String append(Domain domain) {
    String name = !fields.isEmpty() && dice.percent(5) ? any().name() : freeName();
    append(new Field(name, domain));
    return name;
  }

  /** Appends a field under the name that Kettle would give it. */
  void append(Field field) {
    String name = field.name();
    for (int suffix = 1; find(name).isPresent(); suffix++) {
      name = field.name() + "_" + suffix;
    }
    fields.add(field.named(name));
  }

  /** Empty for an edit in place, else the name of a new field. */
  String inPlaceOrNew(Domain domain) {
    return dice.percent(40) ? "" : append(domain);
  }

  void remove(Field field) {
    fields.remove(field);
    freedNames.add(field.name());
  }

  /** They stay in the rows, but no later step names them. */
  void forget(List<Field> unwanted) {
    if (!unwanted.containsAll(fields)) {
      hidesFields |= fields.removeAll(unwanted);
    }
  }

  void keepOnly(List<Field> kept) {
    List.copyOf(fields).stream().filter(field -> !kept.contains(field)).forEach(this::remove);
    fields.clear();
    fields.addAll(kept);
  }
}
