package flowopt.steps;

import flowopt.ktr.Element;
import flowopt.ktr.Names;
import flowopt.ktr.Step;
import flowopt.steps.field.Schema;
import flowopt.steps.field.Shape;
import flowopt.steps.field.Union;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** The part of a {@link Declaration} that says which other steps a step names, and what for. */
public abstract class Neighbours extends Effects {
  boolean needsLookupRows;

  Neighbours(Step step, Surroundings surroundings) {
    super(step, surroundings);
  }

  /** Whether any hop leads here. Some steps make one row of their own if none does. */
  public boolean hasInputs() {
    return !surroundings.inputs().isEmpty();
  }

  /** The columns of every input hop, in hop order, by the key of the step that it comes from. */
  public Map<String, Schema> inputs() {
    return Collections.unmodifiableMap(surroundings.inputs());
  }

  /** The tag names an input that is read whole before any main row. Returns its columns. */
  public Schema infoInput(Element stepNameTag) {
    needsLookupRows |= !hasRowsFrom(stepNameTag);
    return linkInput(Link.Role.INFO, stepNameTag);
  }

  /** Whether the input that the tag names has rows in every run. */
  public boolean hasRowsFrom(Element stepNameTag) {
    return surroundings.hasRows(Names.key(stepNameTag.text()));
  }

  /** The step does not fail for lack of rows in its info input. */
  public void needsNoLookupRows() {
    needsLookupRows = false;
  }

  /** The step's parts take their values from the info row that this finds. */
  public void looksUp(Lookup lookup) {
    facts.lookup = lookup;
  }

  /** The step changes the metadata that it is handed, which a router shares among its targets. */
  public void editsItsInput() {
    facts.editsItsInput = true;
  }

  /** The tag names an input of a join or merge, which stays put. Returns its columns. */
  public Schema namedInput(Element stepNameTag) {
    staysPut("it combines several streams");
    return linkInput(Link.Role.INPUT, stepNameTag);
  }

  private Schema linkInput(Link.Role role, Element tag) {
    Schema schema = surroundings.inputs().get(Names.key(tag.text()));
    if (schema == null) {
      notUnderstood("no hop comes from the step " + Names.quote(tag.text()) + " that it names");
      return Schema.open(name(), Shape.UNKNOWN);
    }
    facts.links.add(new Link(role, tag, ""));
    facts.readsVolatile |= role == Link.Role.INFO && schema.mayHave(Shape.Trait.VOLATILE);
    findMainInput();
    return schema;
  }

  /**
   * Rows with this outcome go to the step that the tag names. False, as in Kettle, if there is
   * none.
   */
  public boolean sendsTo(Element stepNameTag, String outcome) {
    boolean exists = !stepNameTag.text().isEmpty() && surroundings.hasStep(stepNameTag.text());
    if (exists) {
      facts.links.add(new Link(Link.Role.TARGET, stepNameTag, outcome));
    }
    facts.setAside.add(stepNameTag);
    return exists;
  }

  /** The step watches the named step, which must therefore keep its place. */
  public void watches(Element stepNameTag) {
    facts.links.add(new Link(Link.Role.WATCHED, stepNameTag, ""));
  }

  /** As {@link #watches}, for a step that reads no row until the named one has finished. */
  public void waitsFor(Element stepNameTag) {
    watches(stepNameTag);
    facts.waitsForWatched = true;
  }

  /** The step joins its two named inputs. Output columns keep the values that they had there. */
  public void joins(Join join) {
    facts.join = join;
  }

  /** Why the step, which pairs the rows of its inputs, is no {@link Join}. */
  public void isNoJoin(String reason) {
    facts.noJoinReason = reason;
  }

  /** The step writes the rows of its named inputs one input after another, unchanged. */
  public void concatenates() {
    facts.concatenates = true;
  }

  final void findMainInput() {
    List<Schema> main = new ArrayList<>();
    for (Map.Entry<String, Schema> input : surroundings.inputs().entrySet()) {
      if (!facts.namesInput(input.getKey())) {
        main.add(input.getValue());
      }
    }
    facts.input = Union.of(name(), main);
    facts.output = facts.input;
  }
}
