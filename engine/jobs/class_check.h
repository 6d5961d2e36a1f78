#pragma once

namespace framemill::jobs {

class PreparedJob;

/// Throws DefinitionError if a step keeps only classes that its model does not have. Such a job would find
/// nothing, and blur nobody.
void checkClasses(PreparedJob& job);

}  // namespace framemill::jobs
