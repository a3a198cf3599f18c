package flowopt.plugin.runtime;

import flowopt.plugin.runtime.jdbc.calls.Proxies;
import java.lang.reflect.InvocationTargetException;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.pentaho.di.trans.step.StepInterface;

/** Takes over one method of a step, for the moments that no {@link Hook} sees. */
public final class Intercept {
  /** Stands in for the method, and may call the real one. */
  public interface Handler {
    Object handle(Callable<Object> realMethod) throws Exception;
  }

  private Intercept() {}

  /** The result is no BaseStep, so it is only for runs that flowopt itself has started. */
  public static StepInterface method(StepInterface step, String name, Handler handler) {
    return Proxies.of(
        StepInterface.class,
        (method, arguments) -> {
          if (!method.getName().equals(name)) {
            return Proxies.forward(step, method, arguments);
          }
          try {
            return handler.handle(() -> method.invoke(step, arguments));
          } catch (InvocationTargetException e) {
            throw Objects.requireNonNull(e.getCause());
          }
        });
  }
}
