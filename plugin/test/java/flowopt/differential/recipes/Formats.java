package flowopt.differential.recipes;

import static flowopt.differential.Xml.tags;

import flowopt.differential.Dice;
import flowopt.differential.draft.Domain;
import flowopt.differential.draft.Draft;
import flowopt.differential.draft.Quirk;

/** The formats that a step gives to a field. Which occur depends on the flow's quirks. */
final class Formats {
  private Formats() {}

  static String encoding(Draft draft, Dice dice) {
    return draft.has(Quirk.ENCODINGS) ? dice.word("UTF-8 ISO-8859-1 ISO-8859-1 IBM850") : "UTF-8";
  }

  static String trim(Draft draft, Dice dice, Domain domain) {
    return draft.has(Quirk.TRIMS) && domain.isText()
        ? dice.word("none left right right both both")
        : "none";
  }

  /** Empty for the mark of the site. */
  static String decimalMark(Draft draft, Dice dice, Domain domain) {
    return draft.has(Quirk.SYMBOLS) && domain.isNumeric() ? dice.oneOf("", ".", ",", ",") : "";
  }

  /** The mark and the grouping that goes with it, in tags with the given ending. */
  static String symbols(String mark, String ending) {
    String grouping = mark.equals(",") ? "." : ",";
    return mark.isEmpty()
        ? ""
        : tags(
            "decimal" + ending, mark, ending.isEmpty() ? "group" : "grouping" + ending, grouping);
  }

  /** As Calculator and Select values spell them. */
  static String symbols(Pipe pipe, Domain domain) {
    return symbols(decimalMark(pipe.draft, pipe.dice, domain), "_symbol");
  }

  /** What the metadata tab of Select values can set beyond type and mask. */
  static String metadata(Pipe pipe, Domain from, Domain to) {
    Dice dice = pipe.dice;
    String settings = symbols(pipe, to.isNumeric() ? to : from);
    if (pipe.draft.has(Quirk.ENCODINGS) && to.isText()) {
      settings += tags("encoding", encoding(pipe.draft, dice));
    }
    if (pipe.draft.has(Quirk.ZONES) && (from == Domain.DAY || to == Domain.DAY)) {
      settings +=
          tags("date_format_timezone", dice.word("Asia/Tokyo America/New_York UTC"))
              + tags("date_format_locale", dice.oneOf("", "fr_FR"));
    }
    return settings;
  }
}
