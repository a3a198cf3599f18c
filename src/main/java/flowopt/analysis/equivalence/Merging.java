package flowopt.analysis.equivalence;

import flowopt.analysis.Objection;
import flowopt.ktr.Step;
import flowopt.steps.Digest;
import flowopt.steps.RowOrder;
import flowopt.steps.field.Aspect;
import flowopt.steps.field.Schema;
import flowopt.steps.field.Shape;
import flowopt.steps.field.Union;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Streams that meet. A test that every one of them has passed is a test of their union. */
final class Merging {
  private final Meaning meaning;
  private final List<Relation> branches;
  private final Schema schema;
  private final boolean inTurn;
  private final List<Cell> merged = new ArrayList<>();

  private Merging(Meaning meaning, List<Relation> branches, Schema schema, boolean inTurn) {
    this.meaning = meaning;
    this.branches = branches;
    this.schema = schema;
    this.inTurn = inTurn;
  }

  /** One stream after the other, all with the metadata of the first row. */
  static Relation inTurn(Meaning meaning, Step step, List<Relation> branches, Schema schema) {
    return new Merging(meaning, branches, schema, true).result(step);
  }

  /** The order of the hops makes no difference. */
  static Relation interleaved(Step step, Meaning meaning, List<Relation> branches) {
    List<Relation> sorted = new ArrayList<>(branches);
    sorted.sort(
        Comparator.comparing(branch -> identityOf(branch) + branch.order.seen(RowOrder.SEEN)));
    Schema schema =
        Union.of(
            step.name(),
            branches.stream().map(branch -> branch.schema).collect(Collectors.toList()));
    return new Merging(meaning, sorted, schema, false).result(step);
  }

  private static String identityOf(Relation branch) {
    return Digest.of(branch.rows.base, branch.layout(Aspect.allBut()));
  }

  private Relation result(Step step) {
    Ordering order = Ordering.of(String.valueOf(inTurn), each(branch -> branch.order));
    if (schema.isOpen()) {
      return Relation.opaque(Digest.of(inTurn, inOrder(each(Relation::content))), order, schema);
    }
    Cells cells = new Cells("");
    for (int i = 0; i < schema.columns().size(); i++) {
      merged.add(merge(step, i));
      cells.put(schema.columns().get(i).value(), merged.get(i));
    }
    Map<String, Term> postponed = liftedTests(branches.get(0));
    branches.forEach(branch -> postponed.keySet().retainAll(liftedTests(branch).keySet()));
    Function<Relation, Selection> rest =
        branch ->
            branch.rows.without(
                test ->
                    lifted(branch, test)
                        .filter(term -> postponed.containsKey(term.id))
                        .isPresent());
    Selection union =
        Selection.of(
            Digest.of(
                inTurn, inOrder(each(branch -> identityOf(branch) + rest.apply(branch).id()))));
    branches.forEach(
        branch -> meaning.risks.lift(rest.apply(branch), union, term -> lifted(branch, term)));
    return new Relation(union.passing(postponed.values()), order, schema, cells);
  }

  private Cell merge(Step step, int position) {
    List<Cell> cells = each(branch -> branch.cell(branch.schema.columns().get(position)));
    Shape shape = Shape.merged(cells.stream().map(cell -> cell.shape).collect(Collectors.toList()));
    Set<Aspect> mixed = EnumSet.range(Aspect.TRIM, Aspect.ZONE);
    mixed.removeIf(
        aspect -> !inTurn || shape.state(aspect).equals(cells.get(0).shape.state(aspect)));
    if (!mixed.isEmpty()) {
      meaning.note(
          step,
          Objection.because(
              step
                  + " gives all rows the formats of its first row, and its inputs are not known to share them"));
    }
    Term term =
        Term.opaque("merged", cells.stream().map(cell -> cell.term).collect(Collectors.toList()));
    return new Cell(
        term, mixed.isEmpty() ? shape : shape.restated(mixed, branches.get(0).rows.id()));
  }

  private Map<String, Term> liftedTests(Relation branch) {
    Map<String, Term> tests = new LinkedHashMap<>();
    branch
        .rows
        .tests()
        .forEach(test -> lifted(branch, test).ifPresent(term -> tests.put(term.id, term)));
    return tests;
  }

  /** The term as it reads behind the union, if it sees the same there. */
  private Optional<Term> lifted(Relation branch, Term term) {
    return term.over(
        operand -> {
          for (int i = 0; i < merged.size(); i++) {
            if (branch.cell(branch.schema.columns().get(i)).term.id.equals(operand.cell.term.id)) {
              return Optional.of(operand.of(merged.get(i)))
                  .filter(
                      behind ->
                          !behind
                              .cell
                              .shape
                              .differenceTo(operand.cell.shape, operand.ignored)
                              .isPresent());
            }
          }
          return Optional.empty();
        });
  }

  private <T> List<T> each(Function<Relation, T> part) {
    return branches.stream().map(part).collect(Collectors.toList());
  }

  private List<String> inOrder(List<String> ids) {
    if (!inTurn) {
      Collections.sort(ids);
    }
    return ids;
  }
}
