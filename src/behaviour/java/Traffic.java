package gatewright;

import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;

/** Records the exchanges that tests make through MockMvc, and gives every kind of exchange its common form. */
public final class Traffic {

    static final int MAX_BODY = 1 << 20;
    static final String STREAMED = "the answer is streamed, or comes later";

    /** A response's headers, with names in lower case. */
    static final class Headers {
        final Map<String, String> byName = new TreeMap<>();

        void add(Object name, Object values) {
            List<String> sorted = new ArrayList<>();
            Reflect.list(values).forEach(value -> sorted.add(value.toString()));
            sorted.sort(null);
            byName.put(name.toString().toLowerCase(Locale.ROOT), String.join("\n", sorted));
        }

        String contentType() {
            return byName.getOrDefault("content-type", "");
        }

        boolean isStream() {
            return contentType().matches(".*(event-stream|ndjson|stream\\+json).*");
        }
    }

    /** An exchange of a test, as the base for variations. */
    static final class Exchange {
        Object mockMvc;
        Object context;
        String test;
        String route;
        Request request;
    }

    /** By subject, so that their order does not depend on the order of the tests. */
    static final Map<String, Exchange> EXCHANGES = new ConcurrentSkipListMap<>();
    private static final Map<String, Integer> COUNTS = new ConcurrentHashMap<>();

    /** MockMvc calls this with the {@code ResultActions} that it is about to return. */
    public static void afterPerform(Object actions, Object mockMvc) {
        if (!HandlerGuard.isInVariation()) {
            Output.guarded("traffic", () -> record(Reflect.call(actions, "andReturn"), mockMvc));
        }
    }

    private static void record(Object result, Object mockMvc) throws Exception {
        Object sent = Reflect.call(result, "getRequest");
        Exchange exchange = new Exchange();
        exchange.mockMvc = mockMvc;
        exchange.context = Reflect.call(sent, "getAttribute", "org.springframework.web.servlet.DispatcherServlet.CONTEXT");
        exchange.test = currentTest();
        exchange.request = Request.of(sent);
        Object pattern = Reflect.call(sent, "getAttribute", "org.springframework.web.servlet.HandlerMapping.bestMatchingPattern");
        exchange.route = pattern == null ? routeOf(exchange.request.method, exchange.request.path) : exchange.request.method + " " + pattern;
        // Neither the path nor the route is part of it: the one may hold a random id, and the other may be what changed.
        String subject = nextSubject(exchange.test);
        write("traffic", subject, exchange.route, exchange.test, exchange.request.toString(), answerOfMock(result));

        Object handler = Reflect.call(result, "getHandler");
        Object method = handler == null ? null : Reflect.callAny(handler, "getMethod");
        // We can stop a variation only before an annotated handler method.
        if (method instanceof Method && (exchange.request.body == null || exchange.request.body.length <= MAX_BODY)) {
            HandlerGuard.noteCall(exchange.context, exchange.request.method, (Method) method);
            EXCHANGES.put(subject, exchange);
        }
    }

    static String nextSubject(String sender) {
        return sender + " request " + COUNTS.merge(sender, 1, Integer::sum);
    }

    /** For a request whose pattern we do not know. Numbers and UUIDs in its path are taken for ids. */
    static String routeOf(Object method, String path) {
        return method + " " + path.replaceAll(";[^/]*", "").replaceAll("(?<=/)(\\d+|[\\da-fA-F-]{24,36})(?=/|$)", "{id}");
    }

    static void write(String probe, String subject, String route, String test, String request, Map<String, Object> answer) {
        Output.write(Output.map("probe", probe, "subject", subject, "route", route, "test", test,
                "request", request, "notCompared", answer.remove("notCompared"), "value", answer));
    }

    /** The outermost method of the project on this thread's stack. */
    static String currentTest() {
        String test = "an unknown test";
        for (StackTraceElement frame : new Throwable().getStackTrace()) {
            if (!frame.getClassName().matches("(java|jdk|sun)\\..*") && Reflect.isOwn(Reflect.find(frame.getClassName()))) {
                test = frame.getClassName() + "#" + frame.getMethodName().replaceAll("\\$\\d+$", "");
            }
        }
        return test;
    }

    /** The answer in an {@code MvcResult}. */
    static Map<String, Object> answerOfMock(Object result) throws Exception {
        if ((Boolean) Reflect.call(Reflect.call(result, "getRequest"), "isAsyncStarted")) {
            return Output.map("notCompared", STREAMED);
        }
        Object response = Reflect.call(result, "getResponse");
        Headers headers = new Headers();
        for (Object name : Reflect.list(Reflect.call(response, "getHeaderNames"))) {
            headers.add(name, Reflect.call(response, "getHeaders", name));
        }
        Map<String, Object> answer = answerOf(Reflect.call(response, "getStatus"), headers, (byte[]) Reflect.call(response, "getContentAsByteArray"));
        answer.putAll(Output.map("forward", Reflect.call(response, "getForwardedUrl")));
        return answer;
    }

    static Map<String, Object> answerOf(Object status, Headers headers, byte[] bytes) {
        String body = bytes.length > MAX_BODY ? null : textOf(bytes, headers.contentType());
        String problem = bytes.length > MAX_BODY ? "the body is larger than 1 MB" : "the body is binary";
        return Output.map("status", status, "headers", headers.byName, "body", body, "notCompared", body == null ? problem : null);
    }

    private static String textOf(byte[] bytes, String contentType) {
        String[] named = contentType.split("(?i)charset=");
        Charset charset = named.length > 1 ? Charset.forName(named[1].replaceAll("[\"]|;.*", "")) : StandardCharsets.UTF_8;
        try {
            String text = charset.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
            return text.indexOf(0) == -1 ? text : null;
        } catch (CharacterCodingException binary) {
            return null;
        }
    }
}
