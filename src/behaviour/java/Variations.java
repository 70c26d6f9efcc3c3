package gatewright;

import java.lang.reflect.Array;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Sends the tests' requests again with one thing changed, and a request to each route that no test calls. */
final class Variations {

    private static final int REQUEST_SECONDS = 10;
    /** For all contexts of one JVM together. The build tool waits somewhat longer for a JVM to end. */
    private static long millisLeft = 240_000;

    private final Object context;
    private final boolean hasDisposableData;

    private Variations(Object context) throws Exception {
        this.context = context;
        this.hasDisposableData = HandlerGuard.hasDisposableData(context);
    }

    static void record(Object context) throws Exception {
        if (Reflect.beans(context, "org.springframework.web.servlet.HandlerMapping").isEmpty()) {
            if (!Reflect.beans(context, "org.springframework.web.reactive.HandlerMapping").isEmpty()) {
                Output.notCompared("variations", "WebFlux", "variations, and routes that no test calls, need Spring MVC");
            }
            return;
        }
        Class.forName(Hook.HANDLER_METHOD.replace('/', '.'));
        if (!HookInserter.guardsHandlers) {
            throw new IllegalStateException("a request could not be stopped before its handler");
        }
        Variations variations = new Variations(context);
        Set<String> varied = new HashSet<>();
        Object mockMvc = null;
        for (Map.Entry<String, Traffic.Exchange> entry : Traffic.EXCHANGES.entrySet()) {
            Traffic.Exchange base = entry.getValue();
            if (base.context != context) {
                continue;
            }
            mockMvc = mockMvc == null ? base.mockMvc : mockMvc;
            if (varied.add(base.route + base.request.parameters.keySet())) {
                for (Map.Entry<String, Request> each : RequestChanges.of(base).entrySet()) {
                    variations.send(entry.getKey() + ", " + each.getKey(), base, each.getValue());
                }
            }
            Traffic.EXCHANGES.remove(entry.getKey());
        }
        variations.sendToUncalledRoutes(mockMvc == null ? mockMvcFor(context) : mockMvc);
    }

    private static Object mockMvcFor(Object context) throws Exception {
        Object builder = Reflect.callStatic("org.springframework.test.web.servlet.setup.MockMvcBuilders", "webAppContextSetup", context);
        for (Object filter : Reflect.beans(context, "org.springframework.security.web.FilterChainProxy").values()) {
            Class<?> type = Reflect.find(Reflect.supertypes(filter.getClass()).contains("jakarta.servlet.Filter") ? "jakarta.servlet.Filter" : "javax.servlet.Filter");
            Object filters = Array.newInstance(type, 1);
            Array.set(filters, 0, filter);
            Reflect.call(builder, "addFilters", filters);
        }
        return Reflect.call(builder, "build");
    }

    private void sendToUncalledRoutes(Object mockMvc) throws Exception {
        Traffic.Exchange base = new Traffic.Exchange();
        base.mockMvc = mockMvc;
        for (Route route : Route.allOf(context)) {
            if (Reflect.isOwn(route.controller) && !HandlerGuard.wasCalled(route)) {
                base.route = route.method + " " + route.pattern;
                base.test = HandlerGuard.RUN_BY_TESTS.contains(route.handler) ? "a test with a real server" : null;
                send(base.route + ", up to its handler", base, RequestChanges.toRoute(route));
            }
        }
        base.route = null;
        base.test = null;
        send("an unknown path", base, new Request("GET", "/no-such-path"));
    }

    private void send(String subject, Traffic.Exchange base, Request request) throws InterruptedException {
        HandlerGuard guard = new HandlerGuard(context, request.method, hasDisposableData);
        FutureTask<Map<String, Object>> task = new FutureTask<>(() -> {
            guard.guardThisThread();
            return Traffic.answerOfMock(request.sendThrough(base.mockMvc));
        });
        Map<String, Object> answer = millisLeft > 0 ? await(task) : Output.map("notCompared", "the time for variations ran out");
        if (guard.stopped) {
            answer = Output.map("stopped", true, "status", "reaches the handler");
        }
        answer.put("reached", guard.reached);
        Traffic.write("variations", subject, base.route, base.test, request.toString(), answer);
    }

    /** Each request gets a thread of its own, which has no test's state and can be left behind if the handler hangs. */
    private static Map<String, Object> await(FutureTask<Map<String, Object>> task) throws InterruptedException {
        Thread thread = new Thread(task, "gatewright-variation");
        thread.setDaemon(true);
        long start = System.currentTimeMillis();
        thread.start();
        try {
            return task.get(REQUEST_SECONDS, TimeUnit.SECONDS);
        } catch (TimeoutException hangs) {
            thread.interrupt();
            return Output.map("notCompared", "there was no answer within " + REQUEST_SECONDS + " seconds");
        } catch (ExecutionException thrown) {
            // MockMvc throws what the application does not handle. A server answers that with 500.
            Throwable cause = Reflect.rootCause(thrown);
            return Request.wasSent(thrown.getCause())
                    ? Output.map("status", 500, "thrown", cause.toString())
                    : Output.map("notCompared", "the request could not be sent: " + cause);
        } finally {
            millisLeft -= System.currentTimeMillis() - start;
        }
    }
}
