package gatewright;

import java.lang.reflect.Field;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;

/** Records the exchanges that tests make through a {@code WebTestClient}, with or without a real server. */
public final class WebClientTraffic {

    /** A body can be read only once, and the test has to get it first. So each exchange is written when a context closes. */
    private static final Queue<Output.Probe> UNWRITTEN = new ConcurrentLinkedQueue<>();
    private static final AtomicBoolean WRITES_AT_EXIT = new AtomicBoolean();

    /** The client calls this with the {@code ResponseSpec} that it is about to return. */
    public static void afterExchange(Object spec, Object unused) {
        Output.guarded("traffic", () -> {
            Object result = fieldOf(spec, "exchangeResult");
            String test = Traffic.currentTest();
            String subject = Traffic.nextSubject(test + " client");
            if (!WRITES_AT_EXIT.getAndSet(true)) {
                // For the tests that have no context.
                Runtime.getRuntime().addShutdownHook(new Thread(WebClientTraffic::writeAll));
            }
            UNWRITTEN.add(() -> write(result, subject, test));
        });
    }

    static synchronized void writeAll() {
        for (Output.Probe next = UNWRITTEN.poll(); next != null; next = UNWRITTEN.poll()) {
            Output.guarded("traffic", next);
        }
    }

    private static void write(Object result, String subject, String test) throws Exception {
        URI url = (URI) Reflect.call(result, "getUrl");
        Object method = Reflect.call(result, "getMethod");
        Traffic.Headers headers = new Traffic.Headers();
        BiConsumer<Object, Object> addHeader = headers::add;
        Reflect.call(Reflect.call(result, "getResponseHeaders"), "forEach", addHeader);
        Object status = Reflect.call(Reflect.call(result, "getStatus"), "value");
        byte[] body = headers.isStream() ? null : bodyOf(result);
        Map<String, Object> answer = body == null
                ? Output.map("status", status, "notCompared", Traffic.STREAMED)
                : Traffic.answerOf(status, headers, body);
        String request = method + " " + url.getRawPath() + (url.getRawQuery() == null ? "" : "?" + url.getRawQuery());
        Traffic.write("traffic", subject, Traffic.routeOf(method, url.getRawPath()), test, request, answer);
    }

    /** Gives null for a body that does not end. */
    private static byte[] bodyOf(Object result) throws Exception {
        try {
            byte[] body = (byte[]) Reflect.call(fieldOf(result, "responseBody"), "block", Duration.ofSeconds(2));
            return body == null ? new byte[0] : body;
        } catch (RuntimeException unfinished) {
            return null;
        }
    }

    private static Object fieldOf(Object owner, String name) throws Exception {
        Field field = owner.getClass().getDeclaredField(name);
        field.setAccessible(true);
        return field.get(owner);
    }
}
