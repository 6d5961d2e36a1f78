#pragma once

// Each member of JobSettings is declared once, in job_settings.cpp. The store, the checks, the identity, the
// command line, the copied command and the window's forms all walk those declarations.

#include <limits>
#include <span>
#include <string_view>
#include <type_traits>
#include <variant>

#include "engine/jobs/job_settings.h"

namespace framemill::jobs {

struct JobOption {
    template <class... Type>
    using MemberOf = std::variant<Type JobSettings::*...>;
    using Member = MemberOf<bool, int, int64_t, double, std::string, std::filesystem::path,
                            std::vector<std::string>, std::vector<std::filesystem::path>,
                            std::map<std::string, std::string>, std::map<std::string, std::filesystem::path>,
                            MachineType, AggregationFormat, Backend, media::ImageFormat>;

    /// Without a name, the command line does not take the value as it is.
    struct Flag {
        std::string_view name;
        /// Stands for the value in the help: "PATH". A switch or a choice needs none.
        std::string_view valueName;
        /// For the commands that mirror Roboflow's.
        std::string_view shortName;
    };

    /// Where the window shows an option. One that is not at its default is in view, wherever it belongs.
    enum class Place {
        /// The form lays it out by hand, if it has a label.
        Own,
        /// Among the advanced options.
        Advanced,
        /// Only to be seen and cleared, once something else has set it.
        Rare,
        /// Likewise, but it stays for the next job, as the Workflow does.
        WithWorkflow,
    };
    /// Texts are in the translation context "option".
    struct Form {
        Place place = Place::Own;
        std::string_view label;
        /// What a default of 0 stands for: "No limit".
        std::string_view zeroLabel;
    };

    /// Bytes are written as "2G". The window shows seconds as hours.
    enum class Unit { None, Bytes, Seconds };
    /// Both ends are allowed, and so is the default.
    struct Range {
        double min = 0;
        double max = std::numeric_limits<double>::infinity();
        Unit unit = Unit::None;
    };

    struct Choice {
        int value = 0;
        /// Empty if the command line asks for it by leaving the flag out.
        std::string_view word;
        std::string_view label;
    };

    Member member;
    /// This name, and the numbers of enumerators, are in users' stores: never change one.
    std::string_view storedName;
    Flag flag;
    std::string_view help;
    Form form;
    Range range;
    std::vector<Choice> choices;
    /// Whether the value is part of a job's identity; null for never. Stored identities must stay as they
    /// are, so a new option says no while it has its default.
    bool (*decidesRows)(const JobSettings&) = nullptr;
    /// When a job is resumed or restarted.
    bool mayChange = false;

    bool is(const Member& other) const;
    template <class Type>
    bool holds() const {
        return std::holds_alternative<Type JobSettings::*>(member);
    }
    bool isNumber() const { return holds<int>() || holds<int64_t>() || holds<double>(); }
    /// A list or a map.
    bool repeats() const;

    bool differs(const JobSettings& one, const JobSettings& other) const;
    bool isDefaultIn(const JobSettings& settings) const { return !differs(settings, {}); }
    void copy(const JobSettings& from, JobSettings& to) const;
    /// These two are for a number, a switch or a choice.
    double numberIn(const JobSettings& settings) const;
    void setNumber(JobSettings& settings, double number) const;
    /// Null if the option offers no such value.
    const Choice* choiceIn(const JobSettings& settings) const;
    /// As the command line spells the value, a word for each time that the flag is given. None for a switch.
    std::vector<std::string> wordsIn(const JobSettings& settings) const;
};

std::span<const JobOption> jobOptions();
const JobOption& optionFor(const JobOption::Member& member);

/// What changes when a job goes on. A new input, output or model must be the old one, moved or mounted anew.
struct JobOverrides {
    JobOverrides() = default;
    template <class Type>
    JobOverrides(Type JobSettings::* member, std::type_identity_t<Type> value) {
        change(optionFor(member)).*member = std::move(value);
    }

    /// Gives the settings in which to put the new value. The option must be one that may change.
    JobSettings& change(const JobOption& option);
    bool changes(const JobOption::Member& member) const;
    /// A list replaces the job's, and a map adds to it. Throws Refusal for a value out of range.
    JobSettings appliedTo(JobSettings settings) const;

private:
    JobSettings m_values;
    std::vector<JobOption::Member> m_changed;
};

/// The options' part of a job's identity: JSON values with commas between.
std::string identityOfOptions(const JobSettings& settings);

}  // namespace framemill::jobs
