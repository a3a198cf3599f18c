package flowopt.profile.sample;

/** Hears how far a measurement has come. */
@FunctionalInterface
public interface Progress {
  Progress NONE = (task, done, step) -> {};

  /** The share done runs from 0 to 1 within a task. The step is empty when none is at work. */
  void report(String task, double done, String step);
}
