package gatewright;

import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Parameter;
import java.lang.reflect.Type;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/** Has the application's own mapper write a sample of each type in a handler's signature, and read it back. */
final class JsonTypes {

    static void record(Object context) throws Exception {
        Set<Class<?>> types = new LinkedHashSet<>();
        Set<Class<?>> inputs = new HashSet<>();
        for (Route route : Route.allOf(context)) {
            collect(route.handler.getGenericReturnType(), types);
            for (Parameter parameter : route.handler.getParameters()) {
                if (Reflect.has(parameter.getAnnotations(), "RequestBody")) {
                    collect(parameter.getParameterizedType(), inputs);
                }
            }
        }
        types.addAll(inputs);
        Object mapper = types.isEmpty() ? null : mapperOf(context);
        for (Class<?> type : types) {
            if (mapper == null) {
                Output.notCompared("json-types", type.getName(), "the application has no Jackson mapper");
            } else {
                record(mapper, type, inputs.contains(type));
            }
        }
    }

    /** Finds the project's own classes, also inside wrappers such as lists. */
    private static void collect(Type type, Set<Class<?>> found) {
        if (type instanceof ParameterizedType) {
            collect(((ParameterizedType) type).getRawType(), found);
            for (Type argument : ((ParameterizedType) type).getActualTypeArguments()) {
                collect(argument, found);
            }
        } else if (type instanceof Class && ((Class<?>) type).isArray()) {
            collect(((Class<?>) type).getComponentType(), found);
        } else if (type instanceof Class && Reflect.isOwn((Class<?>) type)) {
            found.add((Class<?>) type);
        }
    }

    /** The mapper that Spring MVC really uses for JSON. With WebFlux it is the application's mapper bean. */
    private static Object mapperOf(Object context) throws Exception {
        String mvc = "org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerAdapter";
        for (Object adapter : Reflect.beans(context, mvc).values()) {
            for (Object converter : Reflect.list(Reflect.call(adapter, "getMessageConverters"))) {
                boolean isJson = Reflect.call(converter, "getSupportedMediaTypes").toString().contains("application/json");
                Object mapper = isJson ? Reflect.callAny(converter, "getMapper", "getObjectMapper") : null;
                if (mapper != null) {
                    return mapper;
                }
            }
            return null;
        }
        for (String type : new String[] {"tools.jackson.databind.ObjectMapper", "com.fasterxml.jackson.databind.ObjectMapper"}) {
            for (Object mapper : Reflect.beans(context, type).values()) {
                return mapper;
            }
        }
        return null;
    }

    private static void record(Object mapper, Class<?> type, boolean isInput) {
        Object sample;
        try {
            sample = Samples.of(type);
        } catch (Exception | LinkageError problem) {
            Output.notCompared("json-types", type.getName(), "it cannot be instantiated: " + Reflect.rootCause(problem));
            return;
        }
        Map<String, Object> value = Output.map();
        try {
            Object written = Reflect.call(mapper, "writeValueAsString", sample);
            value.put("written", written);
            if (isInput) {
                value.put("readBack", Reflect.call(mapper, "writeValueAsString", Reflect.call(mapper, "readValue", written, type)));
            }
        } catch (Exception | StackOverflowError problem) {
            value.put("error", (value.isEmpty() ? "cannot be written: " : "cannot be read: ") + problem);
        }
        Output.observe("json-types", type.getName(), value);
    }
}
