#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace framemill::results::evaluation {

/// Gives the labels' classes and the job's one name each: the labels' spelling. Names are alike whatever
/// their case, and whether their words are joined by spaces, hyphens or underscores. Throws Refusal.
class ClassMatcher {
public:
    /// `jobClasses` has the id of each name in the rows. `renames` gives, by such a name, the labels' class.
    ClassMatcher(const std::set<std::string>& labelClasses, std::map<std::string, int64_t> jobClasses,
                 const std::map<std::string, std::string>& renames);

    /// For labels without names, which are taken to share the model's classes and its numbers for them.
    void adoptJobClasses();

    /// Null if the labels have no such class.
    const std::string* find(const std::string& name) const;
    const std::string* findForJob(const std::string& name) const;
    /// After adoptJobClasses(). A number that the rows never have is its own name.
    const std::string& ofNumber(const std::string& number);
    /// The same as find(), for a name that the user has typed.
    const std::string& require(const std::string& name) const;

    std::vector<std::string> labelClasses() const;

private:
    const std::string& declare(const std::string& name);

    std::map<std::string, int64_t> m_jobClasses;
    /// These two go by the form that alike names share.
    std::map<std::string, std::string> m_classes;
    std::map<std::string, std::string> m_renames;
    std::map<std::string, std::string> m_namesByNumber;
};

}  // namespace framemill::results::evaluation
