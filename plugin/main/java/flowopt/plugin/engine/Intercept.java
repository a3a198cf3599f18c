package flowopt.plugin.engine;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.pentaho.di.trans.step.StepInterface;

/** Takes over one method of a step, for the moments at which Kettle offers no hook. */
final class Intercept {
  /** Stands in for the method, and may call the real one. */
  interface Handler {
    Object handle(Callable<Object> realMethod) throws Exception;
  }

  private Intercept() {}

  static StepInterface method(StepInterface step, String name, Handler handler) {
    return (StepInterface)
        Proxy.newProxyInstance(
            StepInterface.class.getClassLoader(),
            new Class<?>[] {StepInterface.class},
            (proxy, method, arguments) -> {
              Callable<Object> real = () -> method.invoke(step, arguments);
              try {
                return method.getName().equals(name) ? handler.handle(real) : real.call();
              } catch (InvocationTargetException e) {
                throw Objects.requireNonNull(e.getCause());
              }
            });
  }
}
