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

/** Records every exchange that a test makes through MockMvc. */
public final class Traffic {

    static final int MAX_BODY = 1 << 20;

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
        exchange.route = exchange.request.method + " " + (pattern == null ? exchange.request.path : pattern);
        // Neither the path nor the route is part of it: the one may hold a random id, and the other may be what changed.
        String subject = exchange.test + " request " + COUNTS.merge(exchange.test, 1, Integer::sum);
        write("traffic", subject, exchange, exchange.request, answerOf(result));

        Object handler = Reflect.call(result, "getHandler");
        Object method = handler == null ? null : Reflect.callAny(handler, "getMethod");
        // We can stop a variation only before an annotated handler method.
        if (method instanceof Method && (exchange.request.body == null || exchange.request.body.length <= MAX_BODY)) {
            HandlerGuard.noteCall(exchange.context, exchange.request.method, (Method) method);
            EXCHANGES.put(subject, exchange);
        }
    }

    static void write(String probe, String subject, Exchange base, Request request, Map<String, Object> answer) {
        Output.write(Output.map("probe", probe, "subject", subject, "route", base.route, "test", base.test,
                "request", request.toString(), "notCompared", answer.remove("notCompared"), "value", answer));
    }

    /** The outermost method of the project on this thread's stack. */
    private static String currentTest() {
        String test = "an unknown test";
        for (StackTraceElement frame : new Throwable().getStackTrace()) {
            if (!frame.getClassName().matches("(java|jdk|sun)\\..*") && Reflect.isOwn(Reflect.find(frame.getClassName()))) {
                test = frame.getClassName() + "#" + frame.getMethodName().replaceAll("\\$\\d+$", "");
            }
        }
        return test;
    }

    /** Status, headers and body of an {@code MvcResult}. */
    static Map<String, Object> answerOf(Object result) throws Exception {
        if ((Boolean) Reflect.call(Reflect.call(result, "getRequest"), "isAsyncStarted")) {
            return Output.map("notCompared", "the answer is streamed, or comes later");
        }
        Object response = Reflect.call(result, "getResponse");
        Map<String, Object> headers = new TreeMap<>();
        for (Object name : Reflect.list(Reflect.call(response, "getHeaderNames"))) {
            List<String> values = new ArrayList<>();
            Reflect.list(Reflect.call(response, "getHeaders", name)).forEach(value -> values.add(value.toString()));
            values.sort(null);
            headers.put(name.toString().toLowerCase(Locale.ROOT), String.join("\n", values));
        }
        Map<String, Object> answer = Output.map("status", Reflect.call(response, "getStatus"), "headers", headers,
                "forward", Reflect.call(response, "getForwardedUrl"));
        byte[] bytes = (byte[]) Reflect.call(response, "getContentAsByteArray");
        String body = bytes.length > MAX_BODY ? null : textOf(bytes, String.valueOf(headers.get("content-type")));
        if (body != null) {
            answer.put("body", body);
        } else {
            answer.put("notCompared", bytes.length > MAX_BODY ? "the body is larger than 1 MB" : "the body is binary");
        }
        return answer;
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
