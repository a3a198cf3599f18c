package flowopt.report.diagram;

import flowopt.analysis.Analysis;
import flowopt.ktr.Hop;
import flowopt.ktr.Step;
import java.util.HashMap;
import java.util.Map;

/** Where a diagram puts each step: as on Spoon's canvas, unless they lie on each other there. */
final class Places {
  /** The centre of a step, and the room that its neighbours leave for its name. */
  static final class Place {
    final int x;
    final int y;
    int labelWidth = MAX_LABEL;
    int labelLines = MAX_LINES;
    boolean isCovered;

    Place(int x, int y) {
      this.x = x;
      this.y = y;
    }
  }

  static final int BOX_WIDTH = 44;
  static final int BOX_HEIGHT = 26;
  static final int LINE_HEIGHT = Pen.FONT_SIZE + 2;

  private static final int MAX_LABEL = 150;
  private static final int MAX_LINES = 3;
  private static final int GAP = 8;
  private static final int ROW = BOX_HEIGHT + MAX_LINES * LINE_HEIGHT + GAP;

  private static final int ROOM_FOR_A_HOP = 70;

  /** Flows are wide and windows are not, so the narrowest picture that cuts no word is taken. */
  private static final double[] SQUEEZES = {0.55, 0.7, 0.85, 1};

  private static final double MOST_VERTICAL_SQUEEZE = 0.7;

  /** No canvas is this large, so such a place was not chosen by looking at it. */
  private static final int FARTHEST = 50_000;

  private Places() {}

  static Map<Step, Place> of(Analysis analysis) {
    for (double squeeze : SQUEEZES) {
      Map<Step, Place> places = new HashMap<>();
      for (Step step : analysis.steps()) {
        double y = step.y() * Math.max(squeeze, MOST_VERTICAL_SQUEEZE);
        places.put(step, new Place((int) Math.round(step.x() * squeeze), (int) Math.round(y)));
      }
      if (makeRoom(places.values().toArray(new Place[0])) && (squeeze == 1 || allFit(places))) {
        return places;
      }
    }
    return inColumns(analysis);
  }

  private static boolean allFit(Map<Step, Place> places) {
    for (Map.Entry<Step, Place> entry : places.entrySet()) {
      String name = entry.getKey().name().trim();
      Place at = entry.getValue();
      if (at.isCovered
          || at.labelWidth < ROOM_FOR_A_HOP
          || !String.join(" ", Labels.wrap(name, at.labelWidth, at.labelLines)).equals(name)) {
        return false;
      }
    }
    return true;
  }

  /** Narrows the labels to the gaps between steps. False if that is hopeless. */
  private static boolean makeRoom(Place[] places) {
    int covered = 0;
    for (Place place : places) {
      if (Math.abs((long) place.x) > FARTHEST || Math.abs((long) place.y) > FARTHEST) {
        return false;
      }
      for (Place other : places) {
        int across = Math.abs(other.x - place.x);
        int down = other.y - place.y;
        if (other == place || across >= MAX_LABEL + GAP || Math.abs(down) >= ROW) {
          continue;
        }
        if (across > BOX_WIDTH + GAP) {
          place.labelWidth = Math.min(place.labelWidth, across - GAP);
        } else if (down >= BOX_HEIGHT) {
          int lines = (down - BOX_HEIGHT - GAP / 2) / LINE_HEIGHT;
          place.labelLines = Math.max(1, Math.min(place.labelLines, lines));
        } else {
          place.isCovered |= down > -BOX_HEIGHT && across < BOX_WIDTH;
        }
      }
      covered += place.isCovered ? 1 : 0;
    }
    return covered <= places.length / 4;
  }

  /** For generated files, which often leave every step in the corner. */
  private static Map<Step, Place> inColumns(Analysis analysis) {
    Map<Step, Integer> columns = new HashMap<>();
    Map<Integer, Integer> heights = new HashMap<>();
    Map<Step, Place> places = new HashMap<>();
    for (Step step : analysis.steps()) {
      int column = 0;
      for (Hop hop : analysis.flow().inputs(step)) {
        column = Math.max(column, columns.getOrDefault(hop.from(), 0) + 1);
      }
      columns.put(step, column);
      int row = heights.merge(column, 1, Integer::sum);
      places.put(step, new Place(column * (MAX_LABEL + GAP), row * (ROW + 2 * GAP)));
    }
    return places;
  }
}
