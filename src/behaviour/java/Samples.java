package gatewright;

import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.time.*;
import java.util.*;

/** Makes an instance of a class with every field set, the same on every run. It calls no constructor but a record's. */
final class Samples {

    private static final OffsetDateTime TIME = OffsetDateTime.parse("2001-02-03T04:05:06.789+09:00");
    private static final Object[] VALUES = {
        "text", true, 'c', (byte) 1, (short) 2, 3, 4L, 5.5f, 6.5d, new BigDecimal("7.50"), BigInteger.TEN, new byte[] {1, 2},
        TIME, TIME.toInstant(), TIME.toLocalDate(), TIME.toLocalDateTime(), TIME.toLocalTime(), TIME.toOffsetTime(),
        TIME.toZonedDateTime(), YearMonth.from(TIME), Year.from(TIME), Duration.ofSeconds(90), Period.ofDays(2),
        Date.from(TIME.toInstant()), java.sql.Timestamp.from(TIME.toInstant()), java.sql.Date.valueOf(TIME.toLocalDate()),
        new UUID(1, 2), URI.create("/sample"), Locale.UK, Currency.getInstance("EUR"),
    };

    /** The classes being filled. Meeting one again gives null, which ends a cycle. */
    private final Deque<Class<?>> path = new ArrayDeque<>();

    static Object of(Class<?> type) throws Exception {
        Object sample = new Samples().valueOf(type);
        if (sample == null) {
            throw new InstantiationException(type.getName() + " is abstract");
        }
        return sample;
    }

    private Object valueOf(Type generic) throws Exception {
        Type raw = generic instanceof ParameterizedType ? ((ParameterizedType) generic).getRawType() : generic;
        if (!(raw instanceof Class)) {
            return null;
        }
        Class<?> type = (Class<?>) raw;
        Class<?> boxed = type.isPrimitive() ? Array.get(Array.newInstance(type, 1), 0).getClass() : type;
        for (Object value : VALUES) {
            if (value.getClass() == boxed) {
                return value;
            }
        }
        if (type.isEnum()) {
            Object[] constants = type.getEnumConstants();
            return constants.length == 0 ? null : constants[constants.length - 1];
        }
        if (type.isArray()) {
            Object element = valueOf(type.getComponentType());
            Object array = Array.newInstance(type.getComponentType(), element == null ? 0 : 1);
            if (element != null) {
                Array.set(array, 0, element);
            }
            return array;
        }
        Type[] arguments = generic instanceof ParameterizedType ? ((ParameterizedType) generic).getActualTypeArguments() : new Type[0];
        return Reflect.isOwn(type) ? instanceOf(type) : containerOf(type, arguments);
    }

    private Object containerOf(Class<?> type, Type[] arguments) throws Exception {
        if (arguments.length == 0) {
            return null;
        }
        Object last = valueOf(arguments[arguments.length - 1]);
        List<Object> elements = last == null ? Collections.emptyList() : Collections.singletonList(last);
        if (type == Optional.class) {
            return Optional.ofNullable(last);
        }
        if (type.isAssignableFrom(LinkedHashMap.class)) {
            Map<Object, Object> map = new LinkedHashMap<>();
            Object key = valueOf(arguments[0]);
            if (key != null && last != null) {
                map.put(key, last);
            }
            return map;
        }
        if (type.isAssignableFrom(ArrayList.class)) {
            return new ArrayList<>(elements);
        }
        return type.isAssignableFrom(LinkedHashSet.class) ? new LinkedHashSet<>(elements) : null;
    }

    private Object instanceOf(Class<?> type) throws Exception {
        if (Modifier.isAbstract(type.getModifiers()) || path.contains(type) || path.size() >= 4) {
            return null;
        }
        path.push(type);
        Map<Field, Object> values = new LinkedHashMap<>();
        for (Class<?> owner = type; Reflect.isOwn(owner); owner = owner.getSuperclass()) {
            for (Field field : owner.getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers()) && !field.isSynthetic()) {
                    values.put(field, valueOf(field.getGenericType()));
                }
            }
        }
        path.pop();
        if (type.getSuperclass().getName().equals("java.lang.Record")) {
            Constructor<?> canonical = type.getDeclaredConstructor(values.keySet().stream().map(Field::getType).toArray(Class<?>[]::new));
            canonical.setAccessible(true);
            return canonical.newInstance(values.values().toArray());
        }
        Object objenesis = Class.forName("org.springframework.objenesis.SpringObjenesis").getConstructor().newInstance();
        Object instance = Reflect.call(objenesis, "newInstance", type);
        for (Map.Entry<Field, Object> each : values.entrySet()) {
            each.getKey().setAccessible(true);
            each.getKey().set(instance, each.getValue());
        }
        return instance;
    }
}
