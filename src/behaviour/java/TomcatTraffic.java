package gatewright;

import java.io.ByteArrayOutputStream;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;

/** Records what an embedded Tomcat answers during a test, whichever HTTP client the test uses. */
public final class TomcatTraffic {

    private static final class Pending {
        final ByteArrayOutputStream body = new ByteArrayOutputStream();
        String test;
        String subject;
        String route;
        String request;
    }

    private static final Set<String> RUNNING_TESTS = ConcurrentHashMap.newKeySet();
    private static volatile boolean isParallel;
    /** By Tomcat's response object. */
    private static final Map<Object, Pending> PENDING = Collections.synchronizedMap(new WeakHashMap<>());

    private static String nameOf(Object test, Object method) {
        return test.getClass().getName() + "#" + ((Method) method).getName();
    }

    public static void beforeTest(Object test, Object method) {
        // JUnit runs parallel tests on threads of a pool.
        isParallel |= !Thread.currentThread().getName().equals("main");
        Output.guarded("traffic", () -> RUNNING_TESTS.add(nameOf(test, method)));
    }

    public static void afterTest(Object test, Object method) {
        Output.guarded("traffic", () -> RUNNING_TESTS.remove(nameOf(test, method)));
    }

    public static void beforeRequest(Object request, Object response) {
        Output.guarded("traffic", () -> {
            Object[] tests = RUNNING_TESTS.toArray();
            if (tests.length == 0) {
                return;
            }
            Object method = Reflect.callAny(request, "getMethod", "method");
            String path = String.valueOf(textOf(Reflect.call(request, "requestURI")));
            Object query = textOf(Reflect.call(request, "queryString"));
            Pending pending = new Pending();
            pending.route = Traffic.routeOf(method, path);
            pending.request = method + " " + path + (query == null ? "" : "?" + query);
            // The server's thread cannot tell which of several running tests sent the request.
            pending.test = tests.length == 1 && !isParallel ? (String) tests[0] : "one of the parallel tests";
            pending.subject = Traffic.nextSubject(pending.test + " " + pending.route);
            PENDING.put(response, pending);
        });
    }

    /** In some releases, {@code MessageBytes.toString} changes how Tomcat goes on to decode the value. */
    private static String textOf(Object messageBytes) throws Exception {
        boolean isBytes = Reflect.call(messageBytes, "getType").equals(2);
        return (isBytes ? Reflect.call(messageBytes, "getByteChunk") : messageBytes).toString();
    }

    public static void beforeWrite(Object response, Object chunk) {
        Pending pending = PENDING.get(response);
        if (pending != null && pending.body.size() <= Traffic.MAX_BODY) {
            ByteBuffer copy = ((ByteBuffer) chunk).duplicate();
            byte[] bytes = new byte[Math.min(copy.remaining(), Traffic.MAX_BODY + 1)];
            copy.get(bytes);
            pending.body.write(bytes, 0, bytes.length);
        }
    }

    public static void afterRequest(Object request, Object response) {
        Pending pending = PENDING.remove(response);
        if (pending != null) {
            Output.guarded("traffic", () -> Traffic.write("traffic", pending.subject, pending.route, pending.test, pending.request, answerOf(request, response, pending)));
        }
    }

    private static Map<String, Object> answerOf(Object request, Object response, Pending pending) throws Exception {
        // A finished request has had its servlet request recycled. An asynchronous one goes on in another thread.
        Object servletRequest = Reflect.call(request, "getNote", 1);
        if (servletRequest != null && (Boolean) Reflect.call(servletRequest, "isAsync")) {
            return Output.map("notCompared", Traffic.STREAMED);
        }
        Object all = Reflect.call(response, "getMimeHeaders");
        Traffic.Headers headers = new Traffic.Headers();
        for (Object name : Reflect.list(Reflect.call(all, "names"))) {
            headers.add(name, Reflect.call(all, "values", name));
        }
        return Traffic.answerOf(Reflect.call(response, "getStatus"), headers, pending.body.toByteArray());
    }
}
