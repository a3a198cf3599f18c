package flowopt.steps.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import flowopt.steps.Described;
import flowopt.steps.field.FieldType;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each script sets {@code out}, a String unless the test says otherwise. */
class ScriptTest {
  private static final String COLUMNS = "s:String n:Integer d:Date b:Boolean bytes:Binary";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "var out = n * 2 + s",
        "out = s == null ? '' : s.toUpperCase().substring(1, 3)",
        "var out = (s || '').replace(/a+/g, 'b').trim()",
        "var out = s && s.length",
        "var out = s !== null && s.length > 2 && s.charAt(2)",
        "var out = !(null == s || s.length < 3)",
        "if (!s) s = ''; var out = s.length",
        "var out; if (n > 1) out = 'a'; else out = 'b'",
        "var out; switch (n) { case 1: case 2: out = 'a'; break; default: out = 'b' }",
        "var out = 0; for (var i = 0; i < 2000; i++) { if (i % 2) continue; out += n }",
        "var w = String(s).split(' '), out = ''; for (i = w.length - 1; i >= 0; i--) out += w[i]",
        "var a = []; for (var i = 0; i < 9; i += 3) a.push(i); var out = a.reverse().join('-')",
        "var o = {x: 1}, out = ''; o.y = 2; for (var k in o) out += k + o.y",
        "var out = twice(n); function twice(x) { var y = x * 2; return y }",
        "var len = function (t) { if (t == null) return 0; return t.length }; var out = len(s)",
        "var out; function set() { out = n } set()",
        "function f() { var t; return t } var out = f()",
        "var out = 0; [1, 2].forEach(function (x) { out += x * n })",
        "var out = ['a', s].filter(function (x) { return x }).length",
        "var out = /^a/i.test(s)",
        "var out = Math.round(Math.max(n, Math.PI)) + parseInt(s, 10)",
        "var out = upper(trim(s)) + year(d)",
        "var out = d == null ? null : d.getTime()",
        "var row = 1, net = 2; var out = row + net.toString()",
        "var out = 'eval(_step_)' // putRow(row)",
      })
  void findsAScriptPureAndUnableToFail(String code) throws NotUnderstood {
    ScriptFacts facts = analyse(code);

    assertThat(facts.throwReason()).isEmpty();
    assertThat(facts.stateReason()).isEmpty();
    assertThat(facts.isVolatile()).isFalse();
    assertThat(facts.skipsRows()).isFalse();
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          var out = s.length => member of 's', which may be null
          var out = s !== undefined ? s.length : 0 => may be null
          var out = s == null ? s.length : 0 => may be null
          var out = s != null || s.length => may be null
          var out = 0; if (s != null) { s = null; out = s.length } => may be null
          function f() { s = null; return 1 } var out = s != null && f() && s.length => may be null
          var t = '', out = 0; for (var i = 0; i < 2; i++) { out = t.length; t = s } => may be null
          var out = String(s).split(',')[1].length => member of a value
          var out = String(s).match(/a/).length => may be null
          var out = [s].map(function (x) { return x.length }).length => may be null
          var out = String(s).match(s) == null => calls match, which fails
          var out = String(s).startsWith('a') => calls startsWith, which fails
          var out = (n + 1).toFixed(n) => calls toFixed, which fails
          var out = (n + 1).toUpperCase() => on a value that may not have it
          var out = d && d.getFullYear() => on a value that may not have it
          var out = substr(s, 3) => calls substr, which fails
          var out = date2str(str2date(s, 'yyyy'), 'yy') => calls str2date, which fails
          var out = trim(s, s) => calls trim, which fails
          var out = isEmpty(s) => calls isEmpty, which fails
          var out = new Date(n, 0, 1).getFullYear() => calls Date, which fails
          var out = year(s) => calls year, which fails
          var out = new RegExp(s, 'i').test('a') => calls RegExp, which fails
          var out = {}[s] + '' => converts a value that may be an object
          var a = []; a[n] = 1; var out = a.length => sets a member
          var out = [, 1].shift() => may not convert
          var out = 'a' in s => uses in on a value
          var out = 0; while (n > 0) { n = n / 2; out++ } => loop that may not end
          var out; do { out = n-- } while (n > 0) => loop that may not end
          var out = 0; for (var i = 0; i < n; i++) out++ => loop that may not end
          var out = 0; for (var i = n; i < 9; i++) out++ => loop that may not end
          var out = 0; for (var i = 0; i < 9; i--) out++ => loop that may not end
          var out = 0; for (var i = 0; i < 9; i += 0) out++ => loop that may not end
          var out = 0; for (var i = 0; i < 9; i++) i -= n => loop that may not end
          function f() { i = n } for (var i = 0; i < 9; i++) f(); out = 1 => loop that may not end
          var a = [1], c = a; for (var i = 0; i < a.length; i++) c.push(1); out = 1 => may not end
          var out = 'a'; for (var i = 0; i < out.length; i++) out += 'a' => loop that may not end
          var out; try { out = s.length } catch (e) { out = 0 } => may be null
          """)
  void saysWhyAScriptCanFail(String code, String reason) throws NotUnderstood {
    ScriptFacts facts = analyse(code);

    assertThat(facts.throwReason().orElseThrow()).contains(reason);
    assertThat(facts.stateReason()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          var out; out = (out || 0) + n => reads 'out', which may still hold an earlier row's value
          var out = out + 1 => reads 'out'
          if (typeof t == 'undefined') t = 0; var out = ++t => reads 't'
          if (n > 1) var out = 1 => outputs 'out', which may still hold
          var out; n > 1 && (out = 1) => outputs 'out'
          var out; switch (n) { case 1: out = 1; break; case 2: out = 2 } => outputs 'out'
          var out; switch (n) { case 1: break; default: out = 2 } => outputs 'out'
          for (var i = 0; i < n; i++) var out = i => outputs 'out'
          for (var k in {}) { } var out = k => reads 'k'
          var out; do { if (b) break; out = 1 } while (false) => outputs 'out'
          var out; try { out = s.length } catch (e) { } => outputs 'out'
          function f() { if (b) return; out = 1 } f() => outputs 'out'
          var out; [].forEach(function (x) { out = x }) => outputs 'out'
          var t; function next() { return t++ } var out = next() => reads 't'
          var out = /a/g.test(s) => keeps lastIndex
          var r = /a/g; var out = r.exec(s) == null => keeps lastIndex
          var r = /a/g; var out = r.lastIndex => reads the lastIndex
          """)
  void findsStateThatOutlivesARow(String code, String reason) throws NotUnderstood {
    assertThat(analyse(code).stateReason().orElseThrow()).contains(reason);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          var out = row[7] => reads 'row', which reaches fields by position
          row[2] = 'x'; var out = 1 => reads 'row'
          var out = S => reads 'S', which is neither a field nor a variable
          var other = 1 => outputs 'out', which is neither a field nor a variable
          var out = getProcessCount('r') => calls getProcessCount
          var out = getVariable('A', '') => calls getVariable
          putRow(createRowCopy(9)) => calls createRowCopy
          d.setTime(0); var out = 1 => changes an object that may outlive the row
          var e = [d][0]; e.time = 0; var out = 1 => changes an object
          bytes.reverse(); var out = 1 => changes an object
          var seen = seen || {}; seen[s] = 1; var out = 1 => changes an object
          var o = {}; o[s].count = 1; var out = 1 => changes an object
          Math.count = 1; var out = 1 => uses Math.count
          var out = RegExp.$1 => uses RegExp.$1
          function f() { } f.count = 1; var out = 1 => uses the function f as a value
          function f(x) { return x ? f(x - 1) : 0 } var out = f(n) => calls a function recursively
          var out = f(); var f = function () { return 1 } => calls f before it is defined
          function F() { } var out = new F() => uses new on F
          var out = { get a() { return 1 } }.a => uses a function that is neither
          if (n < 0) throw 'negative'; var out = 1 => uses throw
          const out = 1 => uses const
          var out = 1; delete out => uses delete
          all: for (;;) break all => uses a label
          try { out = 1 } finally { } => uses finally
          var [out] = [1] => assigns to a pattern
          var out = d instanceof d => uses instanceof
          if (b) trans_Status = SKIP_TRANSFORMATION; var out = 1 => not set trans_Status for every
          trans_Status = b ? ABORT_TRANSFORMATION : CONTINUE_TRANSFORMATION => may stop the run
          """)
  void refusesWhatItCannotFollow(String code, String reason) {
    NotUnderstood refusal = assertThrows(NotUnderstood.class, () -> analyse(code));

    assertThat(refusal.reason()).contains(reason);
    assertThat(refusal.mayHaveEffects()).isFalse();
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          eval(s) => calls eval
          var run = eval => uses eval
          var out = row[0]; appendToFile(s, s) => calls appendToFile
          function unused() { fireToDB('a', s) } => calls fireToDB
          setVariable('A', s, 'r') => calls setVariable
          writeToLog(s) => calls writeToLog
          var f = new java.io.File(s) => calls the method File
          Packages.a.Queue.push(s) => uses Packages
          com.acme.Queue.push(s) => uses the Java package com.acme
          var step = _step_ => uses _step_
          var out = d.getClass() => calls the method getClass
          var out = d[s]() => calls a computed function
          var out = this[s] => uses this
          with (d) { time = 0 } => uses with
          String.prototype.trim = 1 => uses prototype
          var out = s['constructor'] => uses constructor
          var trim = deleteFile; trim(s) => redefines trim
          function f(upper) { upper(s) } => redefines upper
          [s].forEach(deleteFile) => passes a callback that it does not define
          var out = row[0]; [s].forEach(deleteFile) => passes a callback that it does not define
          var out = 'secret => is malformed
          var out = /(/.test(s) => malformed regular expression
          """)
  void assumesTheWorstOfCodeThatMayReachOutsideTheStep(String code, String reason) {
    NotUnderstood refusal = assertThrows(NotUnderstood.class, () -> analyse(code));

    assertThat(refusal.reason()).contains(reason).doesNotContain("secret");
    assertThat(refusal.mayHaveEffects()).isTrue();
  }

  @Test
  void namesTheLineOfTheConstruct() throws NotUnderstood {
    assertThat(analyse("var a = 1;\r\n\r\nvar out = a +\r\n  s.length;").throwReason())
        .contains("line 4 of its script uses a member of 's', which may be null");
    assertThat(assertThrows(NotUnderstood.class, () -> analyse("//\neval(s)", "var out = 1")))
        .hasMessage("line 2 of its start script calls eval");
  }

  @Test
  void readsAFieldOnlyWhereTheScriptHasNotSetItsName() throws NotUnderstood {
    String code = "var n = 1; function f(d) { return d } if (b) s = 'x'; var out = f(n) + s";

    assertThat(analyse(code).reads()).containsExactly("b", "s");
  }

  @ParameterizedTest
  @ValueSource(strings = {"Math.random()", "new Date().getTime()", "Date.now()", "Date(0)"})
  void findsTheClockAndChance(String value) throws NotUnderstood {
    assertThat(analyse("var out = " + value).isVolatile()).isTrue();
  }

  @Test
  void seesRowsSkippedThroughTheStatus() throws NotUnderstood {
    ScriptFacts facts =
        analyse(
            "trans_Status = CONTINUE_TRANSFORMATION; var out = 1;"
                + "if (n < 0) trans_Status = SKIP_TRANSFORMATION");

    assertThat(facts.skipsRows()).isTrue();
    assertThat(facts.stateReason()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "INTEGER, n / 0, false",
    "INTEGER, s, true",
    "NUMBER, n > 1, true",
    "NUMBER, n + s, true",
    "BIG_NUMBER, n / 0, true",
    "DATE, d, false",
    "DATE, s, true",
    "BOOLEAN, n > 1, false",
    "BOOLEAN, b, true",
    "STRING, {}, true",
  })
  void knowsWhichOutputsMayNotConvert(FieldType type, String value, boolean canThrow)
      throws NotUnderstood {
    assertThat(analyse("", "var out = " + value, type).throwReason().isPresent())
        .isEqualTo(canThrow);
  }

  @Test
  void acceptsAStartScriptThatOnlyDefinesThings() throws NotUnderstood {
    ScriptFacts facts =
        analyse("var list = ['a']; function at(x) { return list.indexOf(x) }", "var out = at(s)");

    assertThat(facts.stateReason()).isEmpty();
    assertThat(facts.throwReason()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          var out = 0 => out += n => script reads 'out'
          var t = 0; function next() { return t++ } => var out = next() => start script reads 't'
          var seen = [] => var out = seen.push(s) => script changes an object
          var r = /a/g => var out = r.test(s) => script calls test on a global regular expression
          var r = /a/g => var out = RegExp(r).test(s) => script calls test on a global regular expression
          var r = new RegExp("a", "g") => var out = r.test(s) => script calls test on a global regular expression
          """)
  void findsStateThatAStartScriptSetsUp(String start, String code, String reason)
      throws NotUnderstood {
    assertThat(analyse(start, code).stateReason()).get().asString().contains(reason);
  }

  @Test
  void refusesAStartScriptThatReadsTheFirstRow() {
    assertThat(assertThrows(NotUnderstood.class, () -> analyse("var t = n", "var out = t - n")))
        .hasMessageContaining("reads 'n' from the first row");
  }

  @Test
  void refusesHugeAndDeepScriptsInsteadOfCrashing() {
    StringBuilder doubling = new StringBuilder("function f0() { return 1 } var out = f60();");
    for (int i = 1; i <= 60; i++) {
      doubling.append("function f%d() { return f%d() + f%2$d() }".formatted(i, i - 1));
    }
    Map.of(
            "var out = 1;".repeat(20_000),
            "more than 200000 characters",
            "var out = " + "(".repeat(50_000) + "1" + ")".repeat(50_000),
            "nested too deeply",
            "var out = 1" + "+1".repeat(50_000),
            "nested",
            "var out = s" + ".trim()".repeat(20_000),
            "nested",
            "var out = /" + "(".repeat(90_000) + "/",
            "regular expression",
            doubling.toString(),
            "too intricate")
        .forEach(
            (code, reason) ->
                assertThat(assertThrows(NotUnderstood.class, () -> analyse(code)))
                    .hasMessageContaining(reason));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "if (b) n++; else | ;",
        "for (;;) { | }",
        "switch (n) { case 1: | }",
        "try { } catch (e) { | }",
        "[1].map(function () { | })",
      })
  void refusesEveryKindOfDeepNesting(String open, String close) {
    String code = (open + " ").repeat(Code.MAX_DEPTH + 1) + close.repeat(Code.MAX_DEPTH + 1);

    assertThat(assertThrows(NotUnderstood.class, () -> analyse(code)))
        .hasMessageContaining("nested");
  }

  private static ScriptFacts analyse(String code) throws NotUnderstood {
    return analyse("", code);
  }

  private static ScriptFacts analyse(String start, String code) throws NotUnderstood {
    return analyse(start, code, FieldType.STRING);
  }

  private static ScriptFacts analyse(String start, String code, FieldType type)
      throws NotUnderstood {
    Inputs inputs = new Inputs(Described.schema("in", COLUMNS), code, Set.of(), false);
    return new Script(start, code, "").analyse(inputs, List.of(Map.entry("out", type)));
  }
}
