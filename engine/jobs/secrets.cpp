#include "engine/jobs/secrets.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "engine/base/text.h"
#include "engine/blocks/blocks.h"
#include "engine/workflow/compiler.h"
#include "engine/workflow/json.h"

namespace framemill::jobs {
namespace {

constexpr size_t shortestDistinctSecret = 8;

enum class Secrecy { None, Possible, Certain };

std::string textUnder(const Value& object, std::string_view key) {
    const Value* member = object.find(key);
    return member && member->is(Value::Type::String) ? member->asString() : "";
}

bool isNameOfCredential(std::string_view name) {
    std::string letters = toLowerAscii(name);
    std::erase_if(letters, [](char letter) { return letter == '_' || letter == '-' || letter == ' '; });
    return std::ranges::any_of(std::array{"apikey", "accesskey", "privatekey", "secretkey", "token", "secret",
                                          "password", "passwd", "authorization", "credentials", "cookie"},
                               [&](const char* ending) { return letters.ends_with(ending); });
}

bool isSignedAddress(const std::string& text) {
    const size_t start = text.find("://");
    return start != std::string::npos && text.find_first_of("@?", start) != std::string::npos;
}

/// Whether a step, or anything in an inner Workflow of it, uses the network or takes a secret.
bool handlesSecrets(const Value& value) {
    if (value.is(Value::Type::List)) return std::ranges::any_of(value.asList(), handlesSecrets);
    if (!value.is(Value::Type::Object)) return false;
    const BlockType* type = blocks::builtInBlocks().find(textUnder(value, "type"));
    return (type && type->info.usesNetwork) || isOfKindSecret(value) ||
           std::ranges::any_of(value.asObject(), handlesSecrets, &Value::Object::value_type::second);
}

/// A key can be put together anywhere, so secrecy follows the selectors back from the steps that handle one.
/// It ends at steps that look at pictures: their settings are what a reader of the results needs.
class SecretFinder {
public:
    /// `ofUnused` is for the parameters that nothing reads, whose purpose is unknown.
    explicit SecretFinder(Secrecy ofUnused) : m_ofUnused(ofUnused) {}

    Secrets find(const Value& document, const Value& parameters) && {
        Value::Object definition = unwrapDefinition(document).asObject();
        for (auto& [name, part] : definition) {
            if (name == "steps")
                part = hideInSteps(part.asList());
            else if (name != "inputs")
                part = hideInMember(name, part, Secrecy::None);
        }
        for (auto& [name, part] : definition)
            if (name == "inputs") part = hideInInputs(part.asList());
        Value::Object given = parameters.asObject();
        for (auto& [name, value] : given) value = hideInParameter(name, value);
        hide(document, Secrecy::None);  // A wrapper is left out, but may have keys too.
        return {std::move(definition), std::move(given), longestFirst(m_keys), longestFirst(m_texts)};
    }

private:
    /// One may hold another.
    static std::vector<std::string> longestFirst(const std::set<std::string>& texts) {
        std::vector<std::string> sorted(texts.begin(), texts.end());
        std::ranges::stable_sort(sorted, std::greater(), &std::string::size);
        return sorted;
    }

    Value hideInSteps(const Value::List& steps) {
        Value::List hidden;
        std::map<std::string, size_t> unsuspected;
        for (const Value& step : steps) {
            const bool isCustom = !blocks::builtInBlocks().find(textUnder(step, "type"));
            const bool isSuspect = isCustom || handlesSecrets(step);
            if (!isSuspect && !step.find("image") && !step.find("images"))
                unsuspected[textUnder(step, "name")] = hidden.size();
            hidden.push_back(hideInStep(step, isSuspect ? Secrecy::Possible : Secrecy::None));
        }
        while (!m_suspectSteps.empty()) {
            const auto found = unsuspected.extract(m_suspectSteps.back());
            m_suspectSteps.pop_back();
            if (found) hidden[found.mapped()] = hideInStep(steps[found.mapped()], Secrecy::Possible);
        }
        return hidden;
    }

    Value hideInStep(const Value& step, Secrecy secrecy) {
        Value::Object fields = step.asObject();
        for (auto& [name, value] : fields)
            if (name != "name" && name != "method") value = hideInMember(name, value, secrecy);
        return fields;
    }

    Value hideInInputs(Value::List inputs) {
        for (Value& input : inputs) {
            const std::string name = textUnder(input, "name");
            if (isOfKindSecret(input)) m_inputs[name] = Secrecy::Certain;
            Value::Object fields = input.asObject();
            for (auto& [field, value] : fields)
                value = field == "default_value" ? hideInParameter(name, value) : hide(value, Secrecy::None);
            input = std::move(fields);
        }
        return inputs;
    }

    Value hideInParameter(const std::string& name, const Value& value) {
        const Secrecy secrecy = m_inputs.try_emplace(name, m_ofUnused).first->second;
        if (secrecy == Secrecy::Certain && value.isNumber()) return hideText(toJson(value), secrecy);
        return hide(value, isNameOfCredential(name) ? Secrecy::Certain : secrecy);
    }

    Value hideInMember(const std::string& name, const Value& value, Secrecy secrecy) {
        if (isNameOfCredential(name)) return hide(value, Secrecy::Certain);
        if (name == "dynamic_blocks_definitions") return hide(value, Secrecy::Possible);
        const bool namesABlock = name == "type" || name == "block_type";
        return hide(value, namesABlock && secrecy == Secrecy::Possible ? Secrecy::None : secrecy);
    }

    Value hide(const Value& value, Secrecy secrecy) {
        if (value.is(Value::Type::String)) return hideText(value.asString(), secrecy);
        if (value.is(Value::Type::List)) {
            Value::List list = value.asList();
            for (Value& entry : list) entry = hide(entry, secrecy);
            return list;
        }
        if (!value.is(Value::Type::Object)) return value;
        const bool isKey = isOfKindSecret(value) || isNameOfCredential(textUnder(value, "name"));
        Value::Object object = value.asObject();
        for (auto& [name, member] : object) {
            const bool holdsKey = isKey && (name == "default_value" || name == "value");
            member = hideInMember(name, member, holdsKey ? Secrecy::Certain : secrecy);
        }
        return object;
    }

    Value hideText(const std::string& text, Secrecy secrecy) {
        const std::vector<std::string> parts = split(text, '.');
        if (parts.size() == 2 && parts[0] == "$inputs") {
            m_inputs[parts[1]] = std::max(m_inputs[parts[1]], secrecy);
            return text;
        }
        if (text.empty() || (secrecy == Secrecy::None && !isSignedAddress(text))) return text;
        if (parts.size() >= 2 && parts[0] == "$steps") {
            m_suspectSteps.push_back(parts[1]);
            return text;
        }
        m_texts.insert(text);
        if (secrecy == Secrecy::Certain) m_keys.insert(text);
        return hiddenText;
    }

    Secrecy m_ofUnused;
    std::map<std::string, Secrecy> m_inputs;
    std::vector<std::string> m_suspectSteps;
    std::set<std::string> m_keys;
    std::set<std::string> m_texts;
};

}  // namespace

bool isOfKindSecret(const Value& input) {
    const Value* kinds = input.find("kind");
    if (!kinds || !kinds->is(Value::Type::List)) return false;
    return std::ranges::any_of(kinds->asList(), [](const Value& kind) {
        const Value& name = kind.find("name") ? *kind.find("name") : kind;
        return name.is(Value::Type::String) && name.asString() == "secret";
    });
}

Secrets findSecrets(const JobSettings& settings) {
    return SecretFinder(settings.allowNetwork ? Secrecy::Possible : Secrecy::None)
        .find(parseJson(settings.definition), parseJson(settings.parameters));
}

std::string withSecretsMasked(std::string text, const std::vector<std::string>& secrets) {
    for (const std::string& secret : secrets) {
        if (secret.size() < shortestDistinctSecret) continue;
        for (size_t at = text.find(secret); at != std::string::npos;) {
            const std::string mask = maskOf(secret);
            text.replace(at, secret.size(), mask);
            at = text.find(secret, at + mask.size());
        }
    }
    return text;
}

std::string maskOf(const std::string& secret) {
    constexpr size_t shown = 2;
    const bool isAscii = std::ranges::all_of(secret, [](unsigned char byte) { return byte < 0x80; });
    if (secret.size() < shortestDistinctSecret || !isAscii) return hiddenText;
    return secret.substr(0, shown) + hiddenText + secret.substr(secret.size() - shown);
}

}  // namespace framemill::jobs
