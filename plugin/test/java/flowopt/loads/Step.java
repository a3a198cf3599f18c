package flowopt.loads;

/** A database step of a random load, with the XML of its own settings. */
record Step(Recipe recipe, String settings) {}
