package gatewright;

import java.nio.file.Paths;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;

import org.springframework.context.ApplicationEvent;
import org.springframework.context.ApplicationListener;

/**
 * Runs the probes on each application context that a test starts. They run when the context is about to close, so that
 * they cannot disturb a test.
 */
public class ContextListener implements ApplicationListener<ApplicationEvent> {

    private final Set<Object> started = Collections.synchronizedSet(Collections.newSetFromMap(new IdentityHashMap<>()));

    @Override
    public void onApplicationEvent(ApplicationEvent event) {
        String name = event.getClass().getSimpleName();
        Output.guarded("contexts", () -> {
            if (name.equals("ApplicationStartedEvent") && isInTest()) {
                started.add(Reflect.call(event, "getApplicationContext"));
                BehaviourRecorder.record(event, Paths.get(Output.folder, "contexts"));
                // Another context may replace the logging configuration before this one closes.
                Output.guarded("operations", Operations::recordAppenders);
            } else if (name.equals("ContextClosedEvent")) {
                Object context = Reflect.call(event, "getApplicationContext");
                if (started.remove(context)) {
                    probe(context);
                }
            }
        });
    }

    /** A build can also start the application itself, with its real configuration. We leave that one alone. */
    private static boolean isInTest() {
        return Arrays.stream(new Throwable().getStackTrace())
                .anyMatch(frame -> frame.getClassName().matches("org\\.(springframework\\.test|junit|testng)\\..*"));
    }

    private static void probe(Object context) {
        WebClientTraffic.writeAll();
        Output.guarded("operations", () -> Operations.record(context));
        Output.guarded("schema", () -> Schema.record(context));
        Output.guarded("json-types", () -> JsonTypes.record(context));
        Output.guarded("variations", () -> Variations.record(context));
        Output.observe("contexts", "", "probed");
    }
}
