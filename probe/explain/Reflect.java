package explain;

import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * SystemDS by name, so that one jar builds without it and serves each release. A target is an
 * object, or a class for its static members; private members count.
 */
public final class Reflect {
    /** This release of SystemDS lacks something that the probe uses. */
    public static final class Unsupported extends RuntimeException {
        private static final long serialVersionUID = 1;

        Unsupported(String what) {
            super(what);
        }
    }

    private static final Map<String, Class<?>> TYPES = new ConcurrentHashMap<>();
    private static final Map<Class<?>, Map<String, List<Method>>> METHODS =
            new ConcurrentHashMap<>();

    private static volatile ClassLoader loader = Reflect.class.getClassLoader();

    private Reflect() {
    }

    /** For a SystemDS that is not on the probe's class path, as under spark-submit. */
    public static void useLoader(ClassLoader systemds) {
        loader = systemds;
    }

    /** A class by its name under org.apache.sysds. */
    public static Class<?> type(String name) {
        return TYPES.computeIfAbsent(name, key -> anyType("org.apache.sysds." + key));
    }

    public static Class<?> anyType(String name) {
        try {
            return Class.forName(name, false, loader);
        } catch (ClassNotFoundException missing) {
            throw new Unsupported("class " + name);
        }
    }

    public static boolean is(Object value, String typeName) {
        return type(typeName).isInstance(value);
    }

    /** The constant of an enum. */
    public static Object constant(String typeName, String name) {
        return get(type(typeName), name);
    }

    @SuppressWarnings("unchecked")
    public static <T> T call(Object target, String name, Object... arguments) {
        List<Method> methods = METHODS
                .computeIfAbsent(classOf(target), key -> new ConcurrentHashMap<>())
                .computeIfAbsent(name, key -> methodsNamed(classOf(target), key));
        for (Method method : methods) {
            if (accepts(method, arguments)) {
                return (T) unwrapped(() -> method.invoke(target, arguments));
            }
        }
        throw new Unsupported("method " + classOf(target).getName() + "." + name);
    }

    /** Like call(), for a result that is an integer of any width. */
    public static long number(Object target, String name) {
        return Reflect.<Number>call(target, name).longValue();
    }

    /** Like call(), for a result that is a list or null. */
    public static List<Object> list(Object target, String name) {
        List<Object> items = call(target, name);
        return items == null ? List.of() : items;
    }

    public static Object create(Class<?> type, Object... arguments) {
        for (Constructor<?> constructor : type.getConstructors()) {
            if (accepts(constructor, arguments)) {
                return unwrapped(() -> constructor.newInstance(arguments));
            }
        }
        throw new Unsupported("constructor of " + type.getName());
    }

    @SuppressWarnings("unchecked")
    public static <T> T get(Object target, String name) {
        return (T) unwrapped(() -> field(classOf(target), name).get(target));
    }

    public static void set(Object target, String name, Object value) {
        unwrapped(() -> {
            field(classOf(target), name).set(target, value);
            return null;
        });
    }

    public static Field field(Class<?> type, String name) {
        for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
            for (Field field : owner.getDeclaredFields()) {
                if (field.getName().equals(name)) {
                    field.setAccessible(true);
                    return field;
                }
            }
        }
        throw new Unsupported("field " + type.getName() + "." + name);
    }

    private static Class<?> classOf(Object target) {
        return target instanceof Class ? (Class<?>) target : target.getClass();
    }

    private static List<Method> methodsNamed(Class<?> type, String name) {
        List<Method> candidates = new ArrayList<>(Arrays.asList(type.getMethods()));
        for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
            candidates.addAll(Arrays.asList(owner.getDeclaredMethods()));
        }
        candidates.removeIf(method -> !method.getName().equals(name) || !method.trySetAccessible());
        return candidates;
    }

    private static boolean accepts(Executable executable, Object[] arguments) {
        if (executable.getParameterCount() != arguments.length) {
            return false;
        }
        Class<?>[] types = executable.getParameterTypes();
        for (int at = 0; at < types.length; at++) {
            Class<?> boxed = MethodType.methodType(types[at]).wrap().returnType();
            if (arguments[at] == null ? types[at].isPrimitive()
                    : !boxed.isInstance(arguments[at])) {
                return false;
            }
        }
        return true;
    }

    private interface Access {
        Object run() throws ReflectiveOperationException;
    }

    /** Lets SystemDS's own exception through, as a direct call would. */
    private static Object unwrapped(Access access) {
        try {
            return access.run();
        } catch (InvocationTargetException wrapper) {
            Throwable cause = wrapper.getCause();
            if (cause instanceof Error) {
                throw (Error) cause;
            }
            throw cause instanceof RuntimeException ? (RuntimeException) cause
                    : new IllegalStateException(cause);
        } catch (ReflectiveOperationException refused) {
            throw new Unsupported(refused.toString());
        }
    }
}
