package flowopt.analysis.equivalence;

import flowopt.analysis.Analysis;
import flowopt.analysis.Objection;
import flowopt.analysis.Placement;
import flowopt.ktr.Hop;
import flowopt.ktr.Step;
import flowopt.steps.Digest;
import flowopt.steps.Handover;
import flowopt.steps.RowOrder;
import flowopt.steps.StepFacts;
import flowopt.steps.field.Aspect;
import flowopt.steps.field.Column;
import flowopt.steps.field.FieldType;
import flowopt.steps.field.Schema;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Which of a step's rows go along each of its hops, and what becomes of them on the way. */
final class Routing {
  private Routing() {}

  static Map<Hop, Relation> outputsOf(Evaluation sender) {
    Analysis analysis = sender.meaning.analysis;
    List<Hop> hops = new ArrayList<>(analysis.flow().outputs(sender.facts.step()));
    Map<Hop, Relation> outputs = new HashMap<>();
    for (Hop hop : hops) {
      if (analysis.isErrorHop(hop)) {
        String origin = Digest.of("errors", sender.result.rows.base, sender.sight.values());
        outputs.put(
            hop,
            Relation.opaque(
                origin, sender.result.order.changedBy(origin), analysis.stream(hop).schema()));
      }
    }
    hops.removeIf(analysis::isErrorHop);
    // The first hop takes over the step's own cells, so it comes last.
    for (int i = hops.size() - 1; i >= 0; i--) {
      Relation out = sender.result;
      out = i == 0 ? out : new Relation(out.rows, out.order, out.schema, out.cells.copy());
      outputs.put(hops.get(i), amongCopies(analysis, hops.get(i), divided(sender, out, hops, i)));
    }
    return outputs;
  }

  private static Relation divided(Evaluation sender, Relation out, List<Hop> hops, int index) {
    Step step = sender.facts.step();
    if (Placement.namesTargets(sender.facts)) {
      return out.with(
          out.rows.passing(sender.testsFor(sender.meaning.analysis.outcomesOn(hops.get(index)))));
    }
    if (hops.size() > 1 && step.distributes()) {
      sender.meaning.note(step, Objection.because(step + " deals its rows among several steps"));
      List<String> copies =
          hops.stream().map(hop -> hop.to().copies()).collect(Collectors.toList());
      return out.with(
          out.rows.passing(
              Term.opaque(out.rows.id(), out.order.seen(RowOrder.DECISIVE), copies, index)));
    }
    if (index > 0) {
      handOver(sender.meaning, sender.facts, Handover.ROW_COPIED, out, out.schema);
    }
    if (hops.size() > 1) {
      out.cells.shareWithOtherBranches();
    }
    return out;
  }

  /** Copies take rows in turn, or each get all, and their rows interleave again. */
  private static Relation amongCopies(Analysis analysis, Hop hop, Relation out) {
    if (analysis.hasOneCopy(hop.from()) && analysis.hasOneCopy(hop.to())) {
      return out;
    }
    String copies =
        Digest.of(
            hop.from().copies(),
            hop.to().copies(),
            hop.from().isSpreadOut(),
            hop.to().isSpreadOut());
    boolean plain =
        !analysis.facts(hop.to()).namesInput(hop.from().key())
            && (analysis.hasOneCopy(hop.to())
                || (hop.from().distributes()
                    && !Placement.namesTargets(analysis.facts(hop.from()))));
    return out.with(out.order.changedBy(copies))
        .with(plain ? out.rows : out.rows.withLayer(copies));
  }

  /** Changes the stream's cells. Copying fails on a value that is not of its field's type. */
  static void handOver(
      Meaning meaning, StepFacts facts, Handover handover, Relation stream, Schema copied) {
    if (handover == Handover.UNTOUCHED) {
      return;
    }
    String operation =
        handover == Handover.MAY_COPY ? "stores " + facts.step().key() : handover.name();
    for (Column column : copied.columns()) {
      boolean spoilt = handover != Handover.ROW_COPIED && column.shape().isSpoiltByCopying();
      if ((spoilt || column.type() == FieldType.UNKNOWN)
          && stream.schema.holding(column.value()).isPresent()) {
        Operand operand =
            new Operand(column.name(), stream.cell(column), Aspect.allBut(Aspect.STORAGE));
        meaning.risks.add(
            new Term(operation, Collections.singletonList(operand), true, ""),
            stream.rows,
            facts,
            Optional.of(
                "it copies or stores "
                    + column
                    + (spoilt
                        ? ", which spoils a lazy Timestamp"
                        : ", which may hold a value of another type")));
      }
    }
    if (handover == Handover.COPIED) {
      stream.cells.copyObjects();
    } else if (handover == Handover.ROW_COPIED) {
      stream.cells.copyRows();
    } else {
      // The order decides which rows are stored, and which of two equal dates stands for a group.
      stream.cells.disturbObjects(
          Digest.of(operation, stream.rows.id(), stream.order.seen(RowOrder.DECISIVE)));
    }
  }
}
