package gatewright;

import java.lang.reflect.Method;
import java.sql.Connection;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

import javax.sql.DataSource;

/**
 * Decides whether one variation may run the project's handler. It may only if a test has called that handler with that
 * HTTP method, in the same context. Unless the method is GET or HEAD, the context's data must also be disposable.
 */
public final class HandlerGuard {

    private static final ThreadLocal<HandlerGuard> CURRENT = new ThreadLocal<>();
    private static final Set<List<Object>> CALLS = ConcurrentHashMap.newKeySet();
    /** The handlers that ran in a test, by whatever way the request came. */
    static final Set<Object> RUN_BY_TESTS = ConcurrentHashMap.newKeySet();

    private static final Pattern DISPOSABLE_URL = Pattern.compile("jdbc:(h2:mem:|hsqldb:mem:|derby:memory:|sqlite:.*:memory:|tc:).*");
    /** Clients of stores and brokers whose address we do not check. One of them makes a context's data count as real. */
    private static final Pattern OTHER_STORE = Pattern.compile(
            "(com\\.mongodb|io\\.lettuce|redis\\.clients|org\\.redisson|io\\.r2dbc|com\\.datastax|com\\.couchbase|org\\.neo4j"
            + "|org\\.elasticsearch|co\\.elastic|org\\.opensearch|software\\.amazon|com\\.amazonaws|com\\.azure|com\\.google\\.cloud"
            + "|io\\.minio|com\\.hazelcast|(javax|jakarta)\\.jms"
            + "|org\\.springframework\\.(kafka|amqp|pulsar|ldap|mail|cloud\\.stream|data\\.redis))\\..*");

    private final Object context;
    private final String httpMethod;
    private final boolean mayWrite;
    /** The request got past routing, security, binding and validation. */
    volatile boolean reached;
    volatile boolean stopped;

    HandlerGuard(Object context, String httpMethod, boolean hasDisposableData) {
        this.context = context;
        this.httpMethod = httpMethod;
        this.mayWrite = hasDisposableData;
    }

    static void noteCall(Object context, String httpMethod, Method handler) {
        CALLS.add(Arrays.asList(System.identityHashCode(context), httpMethod, handler));
    }

    /** Whether a test has called it through MockMvc so far, in any context. */
    static boolean wasCalled(Route route) {
        return CALLS.stream().anyMatch(call ->
                call.get(2).equals(route.handler) && (route.method.equals("ANY") || call.get(1).equals(route.method)));
    }

    static boolean isInVariation() {
        return CURRENT.get() != null;
    }

    /** Applies this guard to everything that the current thread does from now on. */
    void guardThisThread() {
        CURRENT.set(this);
    }

    /** Spring calls this with an {@code InvocableHandlerMethod}, once its arguments are bound and valid. */
    public static void beforeHandler(Object invocable, Object unused) throws Exception {
        HandlerGuard guard = CURRENT.get();
        if (guard == null) {
            Output.guarded("traffic", () -> RUN_BY_TESTS.add(Reflect.call(invocable, "getMethod")));
        }
        // The plain class runs @ModelAttribute and @InitBinder methods, which are part of binding.
        if (guard == null || invocable.getClass().getSimpleName().equals("InvocableHandlerMethod")) {
            return;
        }
        Method method = (Method) Reflect.call(invocable, "getMethod");
        if (!guard.stopped && Reflect.has(method.getAnnotations(), "ExceptionHandler")) {
            return;
        }
        guard.reached = true;
        guard.stopped |= !guard.allows(method);
        if (guard.stopped) {
            throw new IllegalStateException("Gatewright stopped this request before its handler");
        }
    }

    private boolean allows(Method handler) {
        boolean onlyReads = httpMethod.equals("GET") || httpMethod.equals("HEAD");
        return (onlyReads || mayWrite) && CALLS.contains(Arrays.asList(System.identityHashCode(context), httpMethod, handler));
    }

    /** Whether every data store that the context has a client for is in memory, or in a test container. */
    static boolean hasDisposableData(Object context) throws Exception {
        for (Object name : Reflect.list(Reflect.call(context, "getBeanDefinitionNames"))) {
            for (String type : Reflect.supertypes((Class<?>) Reflect.call(context, "getType", name))) {
                if (OTHER_STORE.matcher(type).matches()) {
                    return false;
                }
            }
        }
        for (Object source : Reflect.beans(context, "javax.sql.DataSource").values()) {
            // Asking for the address first avoids a connection to a real database that no test has opened.
            Object url = Reflect.callAny(source, "getJdbcUrl", "getUrl");
            if (url == null && Reflect.supertypes(source.getClass()).toString().contains("EmbeddedDatabase")) {
                try (Connection connection = ((DataSource) source).getConnection()) {
                    url = connection.getMetaData().getURL();
                }
            }
            if (!DISPOSABLE_URL.matcher(String.valueOf(url)).matches()) {
                return false;
            }
        }
        return true;
    }
}
