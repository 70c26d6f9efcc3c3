package gatewright;

import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

import org.springframework.context.ApplicationEvent;
import org.springframework.context.ApplicationListener;

/**
 * Records the auto-configurations and HTTP routes of every application context that a test starts. It is put on
 * the test classpath from outside the project, and uses reflection so that one class serves Boot 2 to 4.
 */
public class BehaviourRecorder implements ApplicationListener<ApplicationEvent> {

    private static final String[] MAPPINGS = {
        "org.springframework.web.servlet.mvc.method.RequestMappingInfoHandlerMapping",
        "org.springframework.web.reactive.result.method.RequestMappingInfoHandlerMapping",
    };

    @Override
    public void onApplicationEvent(ApplicationEvent event) {
        String folder = System.getProperty("gatewright.behaviour");
        if (folder == null || !event.getClass().getSimpleName().equals("ApplicationStartedEvent")) {
            return;
        }
        List<String> lines = new ArrayList<>();
        lines.add("context\t" + System.getProperty("basedir", System.getProperty("user.dir")));
        try {
            Object context = call(event, "getApplicationContext");
            recordConfigurations(context, lines);
            recordRoutes(context, lines);
        } catch (Exception | LinkageError problem) {
            // Recording must never fail a test.
            lines.add("error\t" + problem.toString().replaceAll("\\s+", " "));
        }
        try {
            Files.write(Files.createTempFile(Paths.get(folder), "context", ".tsv"), lines, StandardCharsets.UTF_8);
        } catch (Exception problem) {
            System.err.println("Gatewright could not record this context: " + problem);
        }
    }

    private static void recordConfigurations(Object context, List<String> lines) throws Exception {
        for (String bean : (String[]) call(context, "getBeanDefinitionNames")) {
            Class<?> type = bean.endsWith("AutoConfiguration") && !bean.contains("$") ? find(bean) : null;
            if (type != null) {
                lines.add("configuration\t" + bean + "\t" + String.join(",", librariesOf(type)));
            }
        }
    }

    /** The artifacts that hold the classes of its {@code @ConditionalOnClass}. */
    private static Set<String> librariesOf(Class<?> configuration) throws Exception {
        Set<String> artifacts = new TreeSet<>();
        for (Annotation annotation : configuration.getAnnotations()) {
            if (!annotation.annotationType().getSimpleName().equals("ConditionalOnClass")) {
                continue;
            }
            List<Class<?>> classes = new ArrayList<>(Arrays.asList((Class<?>[]) call(annotation, "value")));
            for (String name : (String[]) call(annotation, "name")) {
                classes.add(find(name));
            }
            for (Class<?> type : classes) {
                CodeSource source = type == null ? null : type.getProtectionDomain().getCodeSource();
                if (source != null && source.getLocation().getPath().endsWith(".jar")) {
                    // A Maven repository keeps a jar in <artifact>/<version>/.
                    Path jar = Paths.get(source.getLocation().toURI());
                    artifacts.add(jar.getParent().getParent().getFileName().toString());
                }
            }
        }
        return artifacts;
    }

    private static void recordRoutes(Object context, List<String> lines) throws Exception {
        for (String name : MAPPINGS) {
            Class<?> type = find(name);
            if (type == null) {
                continue;
            }
            Method beansOfType = context.getClass().getMethod("getBeansOfType", Class.class);
            for (Object mapping : ((Map<?, ?>) beansOfType.invoke(context, type)).values()) {
                for (Map.Entry<?, ?> route : ((Map<?, ?>) call(mapping, "getHandlerMethods")).entrySet()) {
                    Collection<?> methods = (Collection<?>) call(call(route.getKey(), "getMethodsCondition"), "getMethods");
                    String handler = ((Class<?>) call(route.getValue(), "getBeanType")).getName();
                    for (Object pattern : patternsOf(route.getKey())) {
                        for (Object method : methods.isEmpty() ? Collections.singleton("ANY") : methods) {
                            lines.add("route\t" + method + " " + pattern + "\t" + handler);
                        }
                    }
                }
            }
        }
    }

    /** Spring MVC has two kinds of pattern since 5.3. Earlier releases and WebFlux have one. */
    private static Collection<?> patternsOf(Object info) throws Exception {
        try {
            return (Collection<?>) call(info, "getPatternValues");
        } catch (NoSuchMethodException onlyOneKind) {
            return (Collection<?>) call(call(info, "getPatternsCondition"), "getPatterns");
        }
    }

    private static Class<?> find(String name) {
        try {
            return Class.forName(name, false, Thread.currentThread().getContextClassLoader());
        } catch (ClassNotFoundException | LinkageError absent) {
            return null;
        }
    }

    private static Object call(Object target, String method) throws Exception {
        Class<?> type = target instanceof Annotation ? ((Annotation) target).annotationType() : target.getClass();
        return type.getMethod(method).invoke(target);
    }
}
