package flowopt.plugin.runtime.jdbc.calls;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Stand-ins for an interface. */
public final class Proxies {
  private static final Object[] NO_ARGUMENTS = {};

  /** Takes each call of the stand-in. */
  public interface Calls {
    @Nullable Object call(Method method, Object[] arguments) throws Throwable;
  }

  private Proxies() {}

  /** The stand-in equals only itself. */
  public static <T> T of(Class<T> type, Calls calls) {
    InvocationHandler handler =
        (proxy, method, arguments) -> {
          if (method.getDeclaringClass() != Object.class) {
            return calls.call(method, arguments == null ? NO_ARGUMENTS : arguments);
          }
          switch (method.getName()) {
            case "equals":
              return proxy == Objects.requireNonNull(arguments)[0];
            case "hashCode":
              return System.identityHashCode(proxy);
            default:
              return type.getName();
          }
        };
    return type.cast(
        Proxy.newProxyInstance(Proxies.class.getClassLoader(), new Class<?>[] {type}, handler));
  }

  /** Makes the call on the real object, and throws what that throws. */
  public static @Nullable Object forward(Object real, Method method, Object[] arguments)
      throws Throwable {
    try {
      return method.invoke(real, arguments);
    } catch (InvocationTargetException e) {
      throw Objects.requireNonNull(e.getCause());
    }
  }
}
