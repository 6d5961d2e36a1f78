#include <future>

#include <netinet/in.h>
#include <unistd.h>

#include "tests/support/block_runner.h"
#include "tests/support/test.h"

using namespace framemill;
using namespace framemill::blocks;

namespace {

std::string rendered(const std::string& text, const Value& x) {
    return BlockRunner("string_template@v1")
        .run({{"template", text}, {"data", Value::Object{{"x", x}, {"width", 5}}}}, "output")
        .asString();
}

std::string formatted(const Value& value, const std::string& format) {
    return rendered("{x:" + format + "}", value);
}

/// Listens on a free port of the loopback interface.
class LoopbackServer {
public:
    LoopbackServer() {
        sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
        socklen_t size = sizeof address;
        auto* generic = reinterpret_cast<sockaddr*>(&address);
        const timeval patience{.tv_sec = 30};
        setsockopt(m_socket, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
        if (bind(m_socket, generic, size) != 0 || listen(m_socket, 4) != 0 ||
            getsockname(m_socket, generic, &size) != 0)
            throw std::runtime_error("Cannot listen on the loopback interface.");
        m_port = ntohs(address.sin_port);
        qputenv("no_proxy", "127.0.0.1");
    }
    ~LoopbackServer() { close(m_socket); }

    BlockRunner sink(const std::string& settings) const {
        return BlockRunner(
            "webhook_sink@v1",
            "{'url': 'http://127.0.0.1:" + std::to_string(m_port) +
                "/hook?a=1', 'method': 'POST', 'request_timeout': 30, 'fire_and_forget': false, " + settings +
                "}",
            {.allowNetwork = true});
    }

    /// Answers the next request with `status`, and gives the request's text.
    std::shared_future<std::string> answer(int status) const {
        return std::async(std::launch::async, [this, status] {
            const int connection = accept(m_socket, nullptr, nullptr);
            std::string request;
            for (char letter = 0; !isComplete(request) && read(connection, &letter, 1) == 1;)
                request += letter;
            const std::string reply =
                "HTTP/1.1 " + std::to_string(status) + " X\r\nContent-Length: 0\r\n\r\n";
            send(connection, reply.data(), reply.size(), MSG_NOSIGNAL);
            close(connection);
            return request;
        });
    }

private:
    static bool isComplete(const std::string& request) {
        const std::string key = "Content-Length: ";
        const size_t end = request.find("\r\n\r\n"), length = request.find(key);
        if (end == std::string::npos) return false;
        return length > end || request.size() >= end + 4 + std::stoul(request.substr(length + key.size()));
    }

    int m_socket = socket(AF_INET, SOCK_STREAM, 0);
    int m_port = 0;
};

}  // namespace

class FormattersTest : public QObject {
    Q_OBJECT
private slots:
    // The expected texts are those of Python 3.11.
    void formatsAreThoseOfPython() {
        QCOMPARE(formatted(3.14159, ".2f"), "3.14");
        QCOMPARE(formatted(2.5, ".0f"), "2");
        QCOMPARE(formatted(7, ".1f"), "7.0");
        QCOMPARE(formatted(1234567, ","), "1,234,567");
        QCOMPARE(formatted(1234567.891, "012,.1f"), "01,234,567.9");
        QCOMPARE(formatted(1234, "08,"), "0,001,234");
        QCOMPARE(formatted(-42, "06"), "-00042");
        QCOMPARE(formatted(42, "+d"), "+42");
        QCOMPARE(formatted(255, "#x"), "0xff");
        QCOMPARE(formatted(1023, "_b"), "11_1111_1111");
        QCOMPARE(formatted(0.256, ".1%"), "25.6%");
        QCOMPARE(formatted(100.0, ".3"), "1e+02");
        QCOMPARE(formatted(10.0, ".3"), "10.0");
        QCOMPARE(formatted(1.234e-05, ".2"), "1.2e-05");
        QCOMPARE(formatted(1e+16, ">7"), "  1e+16");
        QCOMPARE(formatted(12345.678, ".2E"), "1.23E+04");
        QCOMPARE(formatted(1234567.0, "g"), "1.23457e+06");
        QCOMPARE(formatted(-0.001, "z.1f"), "0.0");
        QCOMPARE(formatted(-0.001, ".1f"), "-0.0");
        QCOMPARE(formatted(true, ">3"), "  1");
        QCOMPARE(formatted("고양이", "*^6"), "*고양이**");
        QCOMPARE(formatted("abcdef", "5.3"), "abc  ");
        QCOMPARE(formatted(-5, "x=4"), "-xx5");
        QCOMPARE(rendered("{{{x}}} {x!r:>{width}}", "a"), "{a}   'a'");
    }

    void faultyTemplatesAreErrors() {
        const auto errorOf = [](const char* text) {
            return messageOf<StepError>([&] { rendered(text, 1.5); });
        };
        VERIFY_CONTAINS(errorOf("{y}"), "{y} is not one of the names");
        for (const char* text : {"{}", "{0}", "{x.real}", "{x[0]}"})
            VERIFY_CONTAINS(errorOf(text), "not allowed");
        VERIFY_CONTAINS(errorOf("{x"), "never closed");
        VERIFY_CONTAINS(errorOf("x}"), "closes nothing");
        VERIFY_CONTAINS(errorOf("{x:d}"), "'d' does not suit the number 1.5");
        VERIFY_CONTAINS(errorOf("{x:#.4}"), "does not suit");
        VERIFY_CONTAINS(errorOf("{x:{x:{x}}}"), "nested");
        VERIFY_CONTAINS(errorOf("{x:99999999999}"), "above one million");
        VERIFY_CONTAINS(errorOf("{x:999999}{x}"), "longer than one million");
    }

    // The row is that of Roboflow's inference 1.5.0.
    void csvQuotesLittleAndDefusesFormulas() {
        BlockRunner csv(
            "csv_formatter@v1",
            "{'columns_data': {'a': null, 'b': -1, '=c': '-x', 'd': [1, 'a'], 'e': true, 'f': ''}}");
        QCOMPARE(csv.run({}, "csv_content").asString(),
                 "a,b,=c,d,e,f,timestamp\n,-1,'-x,\"[1, 'a']\",True,,1970-01-01T00:00:00+00:00\n");
        VERIFY_CONTAINS(
            csv.run({{"columns_data", Value::Object{{"a", "5\" nail"}}}}, "csv_content").asString(),
            "\n\"5\"\" nail\",");
    }

    void jsonParserReportsWhatIsMissing() {
        BlockRunner parser("json_parser@v1", "{'expected_fields': ['a', 'b']}");
        QCOMPARE(show(parser.run({{"raw_json", "Here:\n```JSON\n{\"a\": 1, \"b\": null}\n``` and {}"}})),
                 "{'a':1,'b':null,'error_status':false}");
        QCOMPARE(show(parser.run({{"raw_json", "{\"b\": 2}"}})), "{'a':null,'b':2,'error_status':true}");
        for (const std::string& text : {std::string("[1]"), std::string(100'000, '[')})
            QCOMPARE(show(parser.run({{"raw_json", text}})), "{'a':null,'b':null,'error_status':true}");
    }

    void cosineSimilarity() {
        BlockRunner block("cosine_similarity@v1", "{'embedding_1': [3, 4]}");
        QCOMPARE(block.run({{"embedding_2", json("[-4, -3]")}}, "similarity").asNumber(), -0.96);
        VERIFY_CONTAINS(messageOf<StepError>([&] { block.run({{"embedding_2", json("[1]")}}); }),
                        "it has 1 numbers");
    }

    // The texts are those of Python's zoneinfo.
    void currentTimeIsMediaTimeInAZone() {
        const Image frame = blankImage({1, 1}).withVideo({.timestamp = 1'751'331'600'250'000});
        BlockRunner clock("current_time@v1");
        QCOMPARE(
            show(clock.run({{"timezone", "America/St_Johns"}}, frame)),
            "{'timestamp':'2025-07-01T01:00:00.250000+00:00','iso_string':'2025-06-30T22:30:00.250000-02:30',"
            "'date':'2025-06-30','time':'22:30:00'}");
        VERIFY_CONTAINS(messageOf<StepError>([&] { clock.run({{"timezone", "Mars"}}); }),
                        "no time zone 'Mars'");
    }

    void webhookSendsJson() {
        const LoopbackServer server;
        const auto received = server.answer(200);
        const Value outputs =
            server
                .sink(
                    "'query_parameters': {'k y': ['é&', true], 'no': null}, 'headers': {'X-Key': 7},"
                    "'json_payload': {'n': [5, 6]}, 'json_payload_operations': {'n': [{'type': "
                    "'SequenceLength'}]}")
                .run({});
        const std::string_view request = received.get();
        VERIFY_CONTAINS(request, "POST /hook?a=1&k%20y=%C3%A9%26&k%20y=True HTTP/1.1\r\n");
        VERIFY_CONTAINS(request, "\r\nX-Key: 7\r\n");
        VERIFY_CONTAINS(request, "\r\nContent-Type: application/json\r\n");
        QVERIFY(request.ends_with("\r\n\r\n{\"n\": 2}"));
        QVERIFY(!outputs.find("error_status")->asBoolean());
    }

    void webhookSendsFormsAndFiles() {
        const LoopbackServer server;
        BlockRunner sink = server.sink(
            "'method': 'PUT', 'cooldown_seconds': 0, 'form_data': {'a': 'b=c'},"
            "'multi_part_encoded_files_operations': {'photo': [{'type': 'ConvertImageToJPEG'}]}");
        auto form = server.answer(204);
        sink.run({});
        QVERIFY(form.get().ends_with("\r\n\r\na=b%3Dc"));
        const auto received = server.answer(204);
        sink.run({{"multi_part_encoded_files", Value::Object{{"photo", blankImage({8, 8})}}}});
        const std::string_view request = received.get();
        QVERIFY(request.starts_with("PUT "));
        VERIFY_CONTAINS(request, "name=\"a\"\r\n\r\nb=c\r\n");
        VERIFY_CONTAINS(request, "name=\"photo\"; filename=\"photo\"");
        VERIFY_CONTAINS(request, "\xFF\xD9\r\n--");
    }

    void webhookReportsFailuresAndCoolsDown() {
        const LoopbackServer server;
        BlockRunner sink = server.sink("'cooldown_seconds': 1");
        const auto frame = [](int number) { return asFrame(blankImage({1, 1}), number, 10); };
        const auto first = server.answer(503);
        QCOMPARE(show(sink.run({}, frame(1))),
                 "{'error_status':true,'throttling_status':false,'message':'The server answered with status "
                 "503.'}");
        QVERIFY(first.get().ends_with("{}"));
        QVERIFY(sink.run({}, frame(10)).find("throttling_status")->asBoolean());
        // Nobody answers now.
        const Value ignored = sink.run({{"request_timeout", 0.05}, {"fire_and_forget", true}}, frame(11));
        QVERIFY(!ignored.find("error_status")->asBoolean());
        VERIFY_CONTAINS(sink.notes().back(), "a request failed. Timeout");
    }

    void webhookRefusesWhatItShouldNotSend() {
        const LoopbackServer server;
        const auto errorOf = [&](const char* settings) {
            return messageOf<StepError>([&] { server.sink(settings).run({}); });
        };
        VERIFY_CONTAINS(errorOf("'url': 'ftp://127.0.0.1'"), "must start with http");
        VERIFY_CONTAINS(errorOf("'headers': {'a': 'b\\nc: d'}"), "line break");
        VERIFY_CONTAINS(errorOf("'headers': {'a': 'b\\u0000c'}"), "NUL");
        QCOMPARE(show(BlockRunner("webhook_sink@v1", "{'disable_sink': true}").run({}, "message")),
                 "'The sink is disabled.'");
    }
};

FRAMEMILL_TEST(FormattersTest)
#include "formatters_test.moc"
