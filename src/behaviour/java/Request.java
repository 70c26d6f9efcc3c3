package gatewright;

import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;

/** A request that can be changed and sent again through MockMvc. */
final class Request {

    private static final String TEST_SECURITY = "org.springframework.security.test.context.TestSecurityContextHolder";

    String method;
    String contextPath = "";
    String servletPath = "";
    String path;
    final Map<String, String[]> parameters = new TreeMap<>();
    final Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    byte[] body;
    /** The user that a test had logged in with an annotation such as {@code @WithMockUser}. */
    Object securityContext;

    Request(String method, String path) {
        this.method = method;
        this.path = path;
    }

    /** Reads a {@code MockHttpServletRequest}, on the thread of its test. */
    static Request of(Object sent) throws Exception {
        Request request = new Request((String) Reflect.call(sent, "getMethod"), (String) Reflect.call(sent, "getRequestURI"));
        request.contextPath = (String) Reflect.call(sent, "getContextPath");
        request.servletPath = (String) Reflect.call(sent, "getServletPath");
        ((Map<?, ?>) Reflect.call(sent, "getParameterMap"))
                .forEach((name, values) -> request.parameters.put((String) name, (String[]) values));
        for (Object name : Reflect.list(Reflect.call(sent, "getHeaderNames"))) {
            request.headers.put((String) name, (String) Reflect.call(sent, "getHeader", name));
        }
        request.headers.remove("Content-Length");
        // A form's fields are among the parameters already.
        boolean isForm = request.headers.getOrDefault("Content-Type", "").contains("form-urlencoded");
        request.body = isForm ? null : (byte[]) Reflect.call(sent, "getContentAsByteArray");
        if (Reflect.find(TEST_SECURITY) != null) {
            Object context = Reflect.callStatic(TEST_SECURITY, "getContext");
            request.securityContext = Reflect.call(context, "getAuthentication") == null ? null : context;
        }
        return request;
    }

    Request copy() {
        Request copy = new Request(method, path);
        copy.contextPath = contextPath;
        copy.servletPath = servletPath;
        copy.parameters.putAll(parameters);
        copy.headers.putAll(headers);
        copy.body = body;
        copy.securityContext = securityContext;
        return copy;
    }

    /** Gives the {@code MvcResult}. */
    Object sendThrough(Object mockMvc) throws Exception {
        Object httpMethod = Reflect.callStatic("org.springframework.http.HttpMethod", "valueOf", method);
        Object builder = Reflect.callStatic("org.springframework.test.web.servlet.request.MockMvcRequestBuilders", "request", httpMethod, URI.create(path));
        Reflect.call(builder, "contextPath", contextPath);
        Reflect.call(builder, "servletPath", servletPath);
        for (Map.Entry<String, String[]> parameter : parameters.entrySet()) {
            Reflect.call(builder, "param", parameter.getKey(), parameter.getValue());
        }
        for (Map.Entry<String, String> header : headers.entrySet()) {
            Reflect.call(builder, "header", header.getKey(), new Object[] {header.getValue()});
        }
        if (body != null) {
            Reflect.call(builder, "content", (Object) body);
        }
        if (securityContext != null) {
            Reflect.callStatic(TEST_SECURITY, "setContext", securityContext);
        }
        return Reflect.call(Reflect.call(mockMvc, "perform", builder), "andReturn");
    }

    /** Whether an exception of {@code sendThrough} came from the application, and not from building the request. */
    static boolean wasSent(Throwable thrown) {
        return Arrays.stream(thrown.getStackTrace()).anyMatch(frame -> frame.getClassName().endsWith(".MockFilterChain"));
    }

    /** For people. It has no headers, which may hold credentials. */
    @Override
    public String toString() {
        StringJoiner query = new StringJoiner("&", "?", "").setEmptyValue("");
        parameters.forEach((name, values) -> query.add(name + "=" + String.join(",", values)));
        boolean isJson = body != null && headers.getOrDefault("Content-Type", "").contains("json");
        String content = isJson ? " " + new String(body, 0, Math.min(body.length, 2000), StandardCharsets.UTF_8) : "";
        return method + " " + path + query + content;
    }
}
