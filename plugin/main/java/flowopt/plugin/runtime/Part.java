package flowopt.plugin.runtime;

import flowopt.accelerator.Refusal;
import java.lang.reflect.Field;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A field of one of Kettle's objects. Its class and its visibility differ between versions. */
public final class Part<T> {
  private final Object owner;
  private final Field field;
  private final Class<T> type;

  public Part(Object owner, String name, Class<T> type) throws Refusal {
    this.owner = owner;
    this.type = type;
    field = find(owner, name);
    if (!field.getType().isPrimitive() && !type.isAssignableFrom(field.getType())) {
      throw lacking(owner, name);
    }
  }

  private static Field find(Object owner, String name) throws Refusal {
    for (Class<?> holder = owner.getClass(); holder != null; holder = holder.getSuperclass()) {
      for (Field field : holder.getDeclaredFields()) {
        if (field.getName().equals(name)) {
          field.setAccessible(true);
          return field;
        }
      }
    }
    throw lacking(owner, name);
  }

  private static Refusal lacking(Object owner, String name) {
    return new Refusal(
        "this version of Kettle lacks " + owner.getClass().getSimpleName() + "." + name);
  }

  @Nullable T getIfSet() {
    try {
      return type.cast(field.get(owner));
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  public T get() {
    return Objects.requireNonNull(getIfSet());
  }

  public void set(T value) {
    try {
      field.set(owner, value);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }
}
