package flowopt.testing;

import static flowopt.testing.Sketch.flow;
import static flowopt.testing.Steps.calc;
import static flowopt.testing.Steps.csv;
import static flowopt.testing.Steps.dummy;
import static flowopt.testing.Steps.file;
import static flowopt.testing.Steps.filter;
import static flowopt.testing.Steps.join;
import static flowopt.testing.Steps.lookup;
import static flowopt.testing.Steps.script;
import static flowopt.testing.Steps.select;
import static flowopt.testing.Steps.sort;

import flowopt.ktr.Flow;
import flowopt.ktr.Step;
import java.util.ArrayList;
import java.util.List;

/** Flows of any size in which every part has something to gain. */
public final class LargeFlows {
  private static final int STEPS_A_PART = 15;

  private LargeFlows() {}

  /**
   * One stream through parts of 15 steps: lookups, a script, a join, filters and a routed target.
   */
  public static Flow branching(int size) {
    List<Step> steps = new ArrayList<>();
    List<String> paths = new ArrayList<>();
    String last = "in";
    for (int part = 0; part < size / STEPS_A_PART; part++) {
      String n = Integer.toString(part);
      steps.add(csv("names" + n, "customer:String name:String"));
      steps.add(lookup("look" + n, "names" + n, "customer", "name"));
      steps.add(script("score" + n, "var score = amount * 2;", "score"));
      steps.add(filter("named" + n, "name <> Ada AND amount <> " + n));
      steps.add(sort("a" + n, "id"));
      steps.add(csv("more" + n, "id:Integer age:Integer"));
      steps.add(sort("b" + n, "id"));
      steps.add(join("join" + n, "INNER", "a" + n, "b" + n, "id"));
      steps.add(filter("aged" + n, "age <> 5", "sum" + n, "bin" + n));
      steps.add(dummy("bin" + n));
      steps.add(calc("sum" + n, "total", "ADD", "age", "score"));
      steps.add(filter("route" + n, "region = r" + n, "file" + n, "pick" + n));
      steps.add(file("file" + n, "id total"));
      steps.add(select("pick" + n, "id customer region amount"));
      steps.add(dummy("next" + n));
      paths.add(
          last
              + " > look# > score# > named# > a# > join# > aged# > sum# > route# > pick# > next#"
                  .replace("#", n));
      paths.add("names# > look#; more# > b# > join#; aged# > bin#; route# > file#".replace("#", n));
      last = "next" + n;
    }
    paths.add(last + " > out");
    return flow(String.join("; ", paths), steps.toArray(Step[]::new));
  }

  /** One chain of calculations, each adding a column, in which every tenth step is a filter. */
  public static Flow chain(int size) {
    List<Step> steps = new ArrayList<>();
    StringBuilder path = new StringBuilder("in");
    for (int i = 0; i < size; i++) {
      steps.add(
          i % 10 == 9
              ? filter("s" + i, "amount <> " + i)
              : calc("s" + i, "f" + i, "ADD", "id", "amount"));
      path.append(" > s").append(i);
    }
    return flow(path + " > out", steps.toArray(Step[]::new));
  }
}
