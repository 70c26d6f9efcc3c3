package gatewright;

/** Records what operators rely on: meters, log appenders, scheduled tasks, message listeners and health indicators. */
final class Operations {

    private static final String[] HEALTH = {
        "org.springframework.boot.actuate.health.HealthIndicator",
        "org.springframework.boot.actuate.health.HealthContributor",
        "org.springframework.boot.actuate.health.ReactiveHealthContributor",
        "org.springframework.boot.health.contributor.HealthContributor",
        "org.springframework.boot.health.contributor.ReactiveHealthContributor",
    };
    private static final String[] LISTENER_REGISTRIES = {
        "org.springframework.kafka.config.KafkaListenerEndpointRegistry",
        "org.springframework.amqp.rabbit.listener.RabbitListenerEndpointRegistry",
        "org.springframework.jms.config.JmsListenerEndpointRegistry",
    };

    private static void observe(String kind, Object name, Object value) {
        Output.observe("operations", kind + " " + name, value);
    }

    static void record(Object context) throws Exception {
        for (Object registry : Reflect.beans(context, "io.micrometer.core.instrument.MeterRegistry").values()) {
            for (Object meter : Reflect.list(Reflect.call(registry, "getMeters"))) {
                observe("meter", Reflect.call(Reflect.call(meter, "getId"), "getName"), "present");
            }
        }
        for (String type : HEALTH) {
            for (Object name : Reflect.beans(context, type).keySet()) {
                observe("health indicator", name.toString().replaceAll("Health(Indicator|Contributor)$", ""), "present");
            }
        }
        for (Object holder : Reflect.beans(context, "org.springframework.scheduling.config.ScheduledTaskHolder").values()) {
            for (Object scheduled : Reflect.list(Reflect.call(holder, "getScheduledTasks"))) {
                Object task = Reflect.call(scheduled, "getTask");
                Object schedule = Reflect.callAny(task, "getExpression", "getIntervalDuration", "getInterval");
                Object when = schedule instanceof java.time.Duration ? ((java.time.Duration) schedule).toMillis() : schedule;
                // This is Class.method, or a class alone. Libraries move their own tasks around, so those are left out.
                String name = task.toString().replaceAll("(\\$\\$Lambda|@).*", "");
                if (Reflect.isOwn(Reflect.find(name)) || Reflect.isOwn(Reflect.find(name.replaceAll("\\.[^.]*$", "")))) {
                    observe("scheduled task", name, String.valueOf(when));
                }
            }
        }
        for (String type : LISTENER_REGISTRIES) {
            for (Object registry : Reflect.beans(context, type).values()) {
                for (Object container : Reflect.list(Reflect.call(registry, "getListenerContainers"))) {
                    Object properties = Reflect.callAny(container, "getContainerProperties");
                    Object source = Reflect.callAny(properties == null ? container : properties, "getTopics", "getQueueNames", "getDestinationName");
                    observe("listener on", source instanceof Object[] ? Reflect.list(source) : source, "present");
                }
            }
        }
    }

    /** Logback's appenders, by the logger that they are attached to. */
    static void recordAppenders() throws Exception {
        Object factory = Reflect.find("org.slf4j.LoggerFactory") == null ? null : Reflect.callStatic("org.slf4j.LoggerFactory", "getILoggerFactory");
        for (Object logger : Reflect.list(factory == null ? null : Reflect.callAny(factory, "getLoggerList"))) {
            for (Object appender : Reflect.list(Reflect.call(logger, "iteratorForAppenders"))) {
                if (Reflect.call(appender, "getName") != null) {
                    observe("log appender", Reflect.call(appender, "getName") + " of " + Reflect.call(logger, "getName"), "present");
                }
            }
        }
    }
}
