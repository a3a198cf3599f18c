package flowopt.analysis.equivalence;

import flowopt.analysis.Analysis;
import flowopt.analysis.AssertedFact;
import flowopt.analysis.Objection;
import flowopt.ktr.Hop;
import flowopt.ktr.Step;
import flowopt.steps.Digest;
import flowopt.steps.Link;
import flowopt.steps.RowOrder;
import flowopt.steps.StepFacts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Works out what one step makes of its inputs. */
final class Evaluation {
  final Meaning meaning;
  final StepFacts facts;
  final Sight sight;

  /** What the step writes, before its rows are divided among its outputs. */
  final Relation result;

  private final Analysis analysis;
  private final Step step;
  private final Map<Hop, Relation> inputs;
  private final Timing timing;
  private @Nullable Work work;

  Evaluation(Meaning meaning, Step step, Map<Hop, Relation> inputs, Timing timing) {
    this.meaning = meaning;
    this.step = step;
    this.inputs = inputs;
    this.timing = timing;
    analysis = meaning.analysis;
    facts = analysis.facts(step);
    sight = new Sight(analysis, step, inputs, timing);
    Relation out = evaluate();
    result =
        meaning.reading.isAnchor(step)
            ? out.with(Selection.of(Digest.of(step.key(), out.rows.id())))
            : out;
  }

  private Relation evaluate() {
    boolean closed = inputs.values().stream().noneMatch(input -> input.schema.isOpen());
    if (facts.join().isPresent() && closed && inputs.size() == 2) {
      sight.seeEach(Collections.emptyList());
      return new Joining(meaning, facts, this::named).result();
    }
    if (facts.concatenates() && inputs.size() == 2) {
      List<Relation> inTurn = new ArrayList<>();
      facts.links().forEach(link -> inTurn.add(named(link.stepKey())));
      return perform(Merging.inTurn(meaning, step, inTurn, facts.output()));
    }
    List<Relation> main = new ArrayList<>();
    boolean combines = false;
    for (Map.Entry<Hop, Relation> input : inputs.entrySet()) {
      Hop hop = input.getKey();
      combines |= facts.names(Link.Role.INPUT, hop.from().key());
      if (!analysis.isInfoHop(hop) && analysis.liveOutputs(hop.from()).contains(hop)) {
        main.add(input.getValue());
      }
    }
    if (main.isEmpty()
        || combines
        || !facts.isUnderstood()
        || facts.rebuildsRow()
        || (main.size() > 1 && facts.fixedReason().isPresent() && !facts.worksRowByRow())) {
      return opaque();
    }
    return perform(main.size() == 1 ? main.get(0) : Merging.interleaved(step, meaning, main));
  }

  /** A source, or a step whose output may depend on all of each input. */
  private Relation opaque() {
    List<String> contents = new ArrayList<>();
    List<Ordering> orders = new ArrayList<>();
    for (Map.Entry<Hop, Relation> input : inputs.entrySet()) {
      contents.add(Digest.of(sight.roleOf(input.getKey()), input.getValue().content()));
      orders.add(input.getValue().order);
    }
    Ordering order = Ordering.of(step.key(), orders);
    boolean anyOrder = meaning.holds(step, AssertedFact.ORDER_DOES_NOT_MATTER);
    String origin =
        Digest.of(
            step.key(),
            facts.settings(),
            step.copies(),
            contents,
            anyOrder ? "" : order.seen(RowOrder.DECISIVE));
    sight.seeEach(contents);
    meaning.note(step, facts.noJoinReason().flatMap(Objection::because));
    return Relation.opaque(origin, order, facts.output());
  }

  private Relation perform(Relation in) {
    sight.see(in);
    work = new Work(meaning, facts, in, this::named, timing);
    sight.use(work.operands());
    return work.result();
  }

  private Relation named(String stepKey) {
    return inputs.entrySet().stream()
        .filter(input -> input.getKey().from().key().equals(stepKey))
        .findFirst()
        .get()
        .getValue();
  }

  /** The tests that the rows pass which the step sends to a target for these outcomes. */
  List<Term> testsFor(List<String> outcomes) {
    return work == null
        ? Collections.singletonList(Term.opaque(step.key(), outcomes))
        : work.testsFor(outcomes);
  }
}
