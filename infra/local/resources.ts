import type { AttributeDefinition, KeySchemaElement } from '@aws-sdk/client-dynamodb';

/** The parts of a template that the local stack acts on. */
export interface Resources {
  'AWS::ApiGatewayV2::Integration': { IntegrationUri: string };
  'AWS::ApiGatewayV2::Route': { RouteKey: string; Target: string };
  'AWS::DynamoDB::Table': {
    AttributeDefinitions: AttributeDefinition[];
    KeySchema: KeySchemaElement[];
    TimeToLiveSpecification?: { AttributeName: string; Enabled: boolean };
  };
  'AWS::Events::Rule': { ScheduleExpression: string; Targets: { Arn: string }[] };
  'AWS::IAM::Policy': { PolicyDocument: object; Roles: string[] };
  'AWS::Lambda::EventSourceMapping': {
    BatchSize: number;
    EventSourceArn: string;
    FunctionName: string;
    ScalingConfig: { MaximumConcurrency: number };
  };
  'AWS::Lambda::Function': {
    Environment: { Variables: Record<string, string> };
    Handler: string;
    MemorySize: number;
    Role: string;
    Timeout: number;
  };
  'AWS::S3::Bucket': {
    CorsConfiguration?: { CorsRules: { AllowedMethods: string[]; AllowedOrigins: string[] }[] };
    LifecycleConfiguration?: { Rules: { Prefix?: string; ExpirationInDays?: number }[] };
    NotificationConfiguration?: {
      QueueConfigurations: { Queue: string; Filter: { S3Key: { Rules: [{ Value: string }] } } }[];
    };
  };
  'AWS::SQS::Queue': { VisibilityTimeout?: number; RedrivePolicy?: object };
  'AWS::StepFunctions::StateMachine': { DefinitionString: string };
}

/** For each type, the properties that are implemented or that change nothing on one machine. */
const PROPERTIES: Record<string, string> = {
  'AWS::ApiGatewayV2::Api': 'Name ProtocolType',
  'AWS::ApiGatewayV2::Integration': 'ApiId IntegrationType IntegrationUri PayloadFormatVersion',
  'AWS::ApiGatewayV2::Route': 'ApiId AuthorizationType RouteKey Target',
  'AWS::ApiGatewayV2::Stage': 'ApiId AutoDeploy DefaultRouteSettings StageName',
  'AWS::DynamoDB::Table':
    'AttributeDefinitions BillingMode DeletionProtectionEnabled KeySchema PointInTimeRecoverySpecification TimeToLiveSpecification',
  'AWS::Events::Rule': 'ScheduleExpression State Targets',
  'AWS::Lambda::EventSourceMapping': 'BatchSize EventSourceArn FunctionName FunctionResponseTypes ScalingConfig',
  'AWS::Lambda::Function':
    'Architectures Code Environment Handler LoggingConfig MemorySize RecursiveLoop Role Runtime Timeout',
  'AWS::S3::Bucket':
    'BucketEncryption CorsConfiguration LifecycleConfiguration NotificationConfiguration PublicAccessBlockConfiguration',
  'AWS::SQS::Queue': 'MessageRetentionPeriod RedrivePolicy SqsManagedSseEnabled VisibilityTimeout',
  'AWS::StepFunctions::StateMachine': 'DefinitionString RoleArn',
};

/** Rights and monitoring. The tests check the rights against the calls that the functions make. */
const INERT = /^AWS::(IAM|Logs|CloudWatch|SNS)::|::(Permission|BucketPolicy|QueuePolicy)$/;

/** Throws rather than run something other than what AWS would. */
export function checkImplemented(type: string, properties: object): void {
  if (INERT.test(type)) return;
  if (!Object.hasOwn(PROPERTIES, type)) throw new Error(`The local stack does not implement ${type}`);
  checkFields(type, properties, PROPERTIES[type]);
}

export function checkFields(what: string, fields: object, implemented: string): void {
  const unknown = Object.keys(fields).find((field) => !implemented.split(' ').includes(field));
  if (unknown) throw new Error(`The local stack does not implement ${unknown} of ${what}`);
}
